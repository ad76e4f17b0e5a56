// How far a test has come. The solver's stages and guesses go up and down, and this only goes up:
// each second covers its share of the way that seems to be left.
import type { Progress } from "../protocol.ts";

export class Advance {
  /** From 0 to 1. */
  fraction = 0;
  stage = "preparing";
  secondsLeft: number | undefined;
  private noted: number | undefined;

  /** `seconds` have been searched in all. */
  note({ stage, done, total, secondsLeft }: Progress, seconds: number): void {
    this.stage = stage;
    const byParts = done > 0 && total >= done ? (seconds * (total - done)) / done : undefined;
    const left = secondsLeft ?? byParts;
    if (left === undefined) return;
    this.secondsLeft = left;
    // The first guesses are the worst, and a step is never taken back.
    const step = seconds - (this.noted ?? 0);
    this.fraction += ((1 - this.fraction) * step) / (step + Math.max(left, 1));
    this.noted = seconds;
  }

  get timeLeft(): string {
    const { secondsLeft: left } = this;
    if (left === undefined) return "the time left is not yet known";
    const units: [string, number][] = [
      ["years", 31_557_600],
      ["days", 86_400],
      ["h", 3600],
      ["min", 60],
    ];
    const [name, size] = units.find(([, length]) => left >= 2 * length) ?? ["s", 1];
    if (left / size > 100 && name === "years") return "over 100 years left";
    return `about ${String(Math.ceil(left / size))} ${name} left`;
  }
}
