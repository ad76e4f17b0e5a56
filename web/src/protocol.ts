// What the page asks of the solver, and what it gets. The other end is in web/solver/.

export type Square = string;
export type Side = "white" | "black";

/** Words such as "e1wK" and "a4nG", with * after a royal piece and ' on the second board. */
export type BoardText = string;

/** Lines and columns count characters from 1. Line 0 is no place. */
export interface Place {
  line: number;
  column: number;
}

export interface Fault extends Place {
  cause: string;
}

/** For JSON.stringify: half an emoji is no JSON for the solver. */
export function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

export interface Mark {
  square: Square;
  type: "recoloured" | "reborn" | "returned" | "transformed" | "removed" | "uncaptured";
}

/** A move or a retraction, with the board that it leaves. */
export interface Ply {
  number: string;
  text: string;
  move: string;
  from: Square;
  to: Square;
  marks: Mark[];
  board: BoardText;
}

export interface Line {
  start: BoardText;
  plies: Ply[];
  array?: string;
}

export interface Branch {
  label: string;
  line?: Line;
  /** How many plies to play when the line is opened. */
  focus?: number;
  children: Branch[];
}

export interface Condition {
  name: string;
  rule: string;
  reading: string | null;
}

/** One problem or twin of a text. */
export interface Subject {
  text: string;
  entry: number;
}

export interface Terms {
  isGame: boolean;
  plies: number;
  exact: boolean;
  intendedCount: number;
  anyArray: boolean;
}

export interface Twin extends Place {
  entry: number;
  /** Empty for a problem without twins. */
  name: string;
  /** As it is written. Empty for the diagram. */
  change: string;
}

export interface Description {
  titles: string[];
  entry: number;
  headings: string[];
  /** Those of this problem, with itself. */
  twins: Twin[];
  isPopeye?: boolean;
  /** English, French or German. */
  language?: 0 | 1 | 2;
  /** The same for problems that differ only in their language, credits and intended play. */
  identity?: string;
  board?: BoardText;
  conditions?: string[];
  /** Why the board and the conditions cannot be edited, if so. */
  fixed?: string;
  /** Why the problem cannot be tested, if so. */
  error?: Fault;
  /** The first in the whole text, which may be in another problem. */
  firstError?: Fault;
  terms?: Terms;
  stipulation?: string;
  notes?: string[];
  intended?: Line[];
}

export type Change =
  | { type: "put"; square: Square; unit: string }
  | { type: "move"; from: Square; to: Square }
  | { type: "array" | "clear" | "rewrite" }
  | { type: "conditions"; names: string[] };

export interface GameRecord {
  moves: string[];
  array?: string | undefined;
}

export interface Played {
  line: Line;
  /** Why the options may not be all. */
  caveat?: string;
  options?: Ply[];
  mover?: string;
  /** The proof game that ends here. */
  problem?: string;
}

export interface Ruling {
  legality: "legal" | "illegal" | "unknown";
  reason?: string;
}

export type Retraction = Ply & Ruling;

/** A position, by the options that were taken back from the diagram. */
export interface Retracting extends Subject {
  path: number[];
  last?: Side | undefined;
  array?: string | undefined;
}

/** A sound game near a cooked one. */
export interface Version {
  edits: number;
  line: Line;
}

export interface Retracted {
  line: Line;
  options: Retraction[];
  omitted: number;
  /** Where the rulings are not about all the games of the problem. */
  caveat: string;
  last: Side;
  mover: string;
}

export type Verdict =
  "sound" | "cooked" | "short" | "incomplete" | "partial" | "no-solution" | "unintended";

/** The line of `retroproof solve --json`, as far as the page reads it. */
export interface Report {
  verdict: Verdict;
  complete: boolean;
  count: number;
  solutions: string[][];
  seconds: number;
  arrays?: string[];
  shortest?: boolean | null;
  shorter?: string[] | null;
  shorter_array?: string | null;
  shorter_same_turn?: string[] | null;
  keys?: string[];
}

/** A verdict in sentences. */
export interface Words {
  tone: "good" | "bad" | "open";
  headline: string;
  proven: string[];
  unproven: string[];
  notes: string[];
}

export interface Outcome {
  report: Report;
  text: string;
  words: Words;
  tree?: Branch[] | null;
}

export interface Limits {
  threads: number;
  /** In MiB. */
  memory: number;
  seconds?: number;
}

export interface Job extends Subject, Limits {
  stopAtCook: boolean;
  levels: number;
  /** The seconds between checkpoints, and the state to go on from. */
  saveEvery?: number;
  checkpoint?: string | undefined;
}

export interface Progress {
  stage: string;
  done: number;
  total: number;
  secondsLeft: number | null;
}

export type SolverEvent =
  | ({ type: "progress" } & Progress)
  | ({ type: "game" } & GameRecord)
  | { type: "checkpoint"; state: string }
  | ({ type: "ruling"; index: number } & Ruling);

export type ExportFormat = "svg" | "latex" | "pgn";

/** For each operation, its request and its answer. */
export interface Operations {
  conditions: [object, Condition[]];
  describe: [Subject, Description];
  edit: [Subject & { change: Change }, string];
  /** A fairy piece's English code, in the language of the text. */
  code: [Subject & { code: string }, string];
  /** With a `game`, the PGN of that game. */
  export: [Subject & { format: ExportFormat; game?: GameRecord | undefined }, string];
  play: [Subject & GameRecord & { goOn?: boolean }, Played];
  retract: [Retracting, Retracted];
  /** "popeye": the problem with its twins. "bare": one twin without its play. "olive": all. */
  convert: [Subject & { form: "popeye" | "bare" | "olive"; name?: string }, Subject];
  /** The words that change the subject into the problem `wanted`. */
  twinning: [Subject & { wanted: string }, string];
  /** What follows from these games alone. */
  conclude: [Subject & { games: GameRecord[] }, Outcome];
  solve: [Job, Outcome];
  /** Sends rulings on the `open` options. The answer is why it gave up, if it had to. */
  judge: [Retracting & Limits & { open: number[] }, string];
  /** `keep` has plies from 0. */
  repair: [Subject & GameRecord & Limits & { keep: number[]; fates: string[] }, Version[]];
}

/** Those that take long, and so go to a worker. */
export type Search = "solve" | "judge" | "repair";
