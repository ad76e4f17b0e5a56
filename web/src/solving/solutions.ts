// The games of a proof game as lines to step through, each with the play that it departs from.
import type { Branch, GameRecord, Line, Report, Subject, Terms } from "../protocol.ts";
import type { Solver } from "../solver.ts";

export interface Solution extends Branch {
  /** What to show beside it. */
  model?: { label: string; line: Line };
  /** Of a proof game. */
  game?: GameRecord;
}

export function keyOf(game: GameRecord): string {
  return `${game.array?.replaceAll("N", "S") ?? ""} ${game.moves.join(" ")}`;
}

/** How many plies two lines share from the start. */
export function forkOf(one: Line, other: Line): number {
  if (one.start !== other.start) return 0;
  const fork = one.plies.findIndex((ply, index) => ply.move !== other.plies[index]?.move);
  return fork < 0 ? one.plies.length : fork;
}

export function recordOf(line: Line): GameRecord {
  return { moves: line.plies.map((ply) => ply.move), array: line.array };
}

/** The report names no array for its `shorter_same_turn`, so that is taken from the `sent` games. */
export function gamesOf(report: Report, sent: GameRecord[]): GameRecord[] {
  const { solutions, arrays, shorter, shorter_array: array, shorter_same_turn: fault } = report;
  const games: GameRecord[] = solutions.map((moves, index) => ({ moves, array: arrays?.[index] }));
  if (fault && fault.length !== shorter?.length)
    games.push(...sent.filter(({ moves }) => moves.length === fault.length).slice(0, 1));
  if (shorter) games.push({ moves: shorter, array: array ?? undefined });
  return games;
}

export class SolutionList {
  private readonly known = new Map<string, Line>();

  constructor(
    private readonly solver: Solver,
    private readonly subject: Subject,
    private readonly terms: Terms,
    private readonly intended: Line[],
  ) {}

  of(games: GameRecord[]): Solution[] {
    const intendedKeys = new Set(this.intended.map((line) => keyOf(recordOf(line))));
    const rank = (game: GameRecord): number => {
      if (game.moves.length < this.terms.plies) return 2;
      return intendedKeys.has(keyOf(game)) ? 0 : 1;
    };
    const solutions: Solution[] = [];
    for (const game of games.toSorted((one, other) => rank(one) - rank(other))) {
      const line = this.lineOf(game);
      const solution: Solution = { label: "Intended solution", children: [], line, game };
      if (rank(game) === 2)
        solution.label = `Shorter game, in ${(game.moves.length / 2).toFixed(1)} moves`;
      if (rank(game) === 1) solution.label = `Solution ${String(solutions.length + 1)}`;
      if (rank(game) > 0) this.addModel(solution, line, solutions[0]);
      solutions.push(solution);
    }
    return solutions;
  }

  private lineOf(game: GameRecord): Line {
    const line =
      this.known.get(keyOf(game)) ?? this.solver.ask("play", { ...this.subject, ...game }).line;
    this.known.set(keyOf(game), line);
    return line;
  }

  private addModel(solution: Solution, line: Line, first: Solution | undefined): void {
    const [nearest] = this.intended.toSorted(
      (one, other) => forkOf(line, other) - forkOf(line, one),
    );
    if (nearest) solution.model = { label: "Intended play", line: nearest };
    else if (first?.line) solution.model = { label: first.label, line: first.line };
    else return;
    const fork = forkOf(line, solution.model.line);
    const ply = line.plies[fork];
    solution.focus = Math.min(fork + 1, line.plies.length);
    if (ply) solution.label += `, parts at ${ply.number}${ply.text}`;
  }
}
