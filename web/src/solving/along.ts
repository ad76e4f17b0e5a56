// Where does a game break? Each of its beginnings is tested as a proof game of its own.
import type { GameRecord, Subject, Terms, Words } from "../protocol.ts";
import type { Solver } from "../solver.ts";
import type { RunningJob, WorkerPool } from "./worker_pool.ts";

const secondsForEach = 3;

export type Finding = Pick<Words, "tone" | "headline">;

export class Along {
  /** By the text of the proof game. */
  private readonly found = new Map<string, Finding>();
  private wanted: string[] = [];
  private running: { text: string; job: RunningJob<"solve"> } | undefined;

  constructor(
    private readonly pool: WorkerPool,
    private readonly solver: Solver,
    private readonly onChange: () => void,
  ) {}

  /** From now on this game is tested. Position A is no array, so a game from it has no findings. */
  follow(subject: Subject, terms: Terms | undefined, game: GameRecord): void {
    this.wanted = game.moves.flatMap((_, ply) => {
      const moves = game.moves.slice(0, ply + 1);
      let text = this.solver.ask("play", { ...subject, ...game, moves, goOn: true }).problem;
      if (terms?.exact) text = text?.replace("Stipulation ", "$&exact-");
      if (terms?.anyArray) text = text?.replace(/^Array .*/m, "Array any");
      return text ?? [];
    });
    if (this.running && !this.wanted.includes(this.running.text)) this.running.job.stop();
    void this.work();
  }

  /** For each ply; nothing where the test is still to come. */
  get findings(): (Finding | undefined)[] {
    return this.wanted.map((text) => this.found.get(text));
  }

  private async work(): Promise<void> {
    const text = this.wanted.find((one) => !this.found.has(one));
    if (this.running || text === undefined) return;
    const limits = {
      threads: 1,
      memory: 256,
      stopAtCook: true,
      levels: 1,
      seconds: secondsForEach,
    };
    const job = this.pool.start("solve", { ...limits, text, entry: 0 });
    this.running = { text, job };
    const ending = await job.ending;
    this.running = undefined;
    const lost: Finding = { tone: "open", headline: "No result" };
    if (this.wanted.includes(text))
      this.found.set(text, ending.type === "done" ? ending.answer.words : lost);
    this.onChange();
    void this.work();
  }
}
