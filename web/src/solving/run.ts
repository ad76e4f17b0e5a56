// One test of one problem, in one worker with its threads. Every verdict comes from the solver.
import type { Fault, GameRecord, Outcome, SolverEvent, Subject, Terms } from "../protocol.ts";
import { causeOf, type Solver } from "../solver.ts";
import type { CheckpointSlot } from "../storage/checkpoints.ts";
import { Advance } from "./advance.ts";
import { keyOf } from "./solutions.ts";
import type { RunningJob, WorkerPool } from "./worker_pool.ts";

export interface Preferences {
  /** The threads of a test. */
  workers: number;
  /** In MiB, for all of them. */
  memory: number;
  stopAtCook: boolean;
  levels: number;
}

export interface Conclusion {
  /** Missing if nothing at all is known. */
  outcome?: Outcome | undefined;
  refusal?: Fault | undefined;
  /** The games that the worker sent as it went. */
  games: GameRecord[];
  /** What went wrong in the worker. */
  failures: string[];
  wasStopped: boolean;
  /** With those before the checkpoint that it went on from. */
  seconds: number;
}

const secondsBetweenSaves = 5;
/** A shorter test is simply made again. */
const leastSecondsSaved = 1;

export class Run {
  readonly advance = new Advance();
  /** The distinct games so far, shorter ones included. */
  readonly games = new Map<string, GameRecord>();
  /** A reload would not begin it anew. */
  isSaved = false;
  /** Those before the checkpoint that it went on from. */
  earlierSeconds = 0;
  private readonly started = performance.now();
  private wasStopped = false;
  private running: RunningJob<"solve"> | undefined;

  constructor(
    private readonly pool: WorkerPool,
    private readonly solver: Solver,
    private readonly subject: Subject,
    private readonly terms: Terms,
    private readonly slot: CheckpointSlot,
  ) {}

  get seconds(): number {
    return this.earlierSeconds + (performance.now() - this.started) / 1000;
  }

  async finish({ workers: threads, ...preferences }: Preferences): Promise<Conclusion> {
    const saved = await this.slot.read();
    this.earlierSeconds = saved?.seconds ?? 0;
    const saving = { checkpoint: saved?.state, saveEvery: secondsBetweenSaves };
    const job = { ...this.subject, ...preferences, ...saving, threads };
    this.running = this.pool.start("solve", job, this.hear.bind(this));
    if (this.wasStopped) this.running.stop();
    const ending = await this.running.ending;
    const { wasStopped, seconds } = this;
    const games = [...this.games.values()];
    const conclusion: Conclusion = { games, failures: [], wasStopped, seconds };
    if (ending.type === "done") conclusion.outcome = ending.answer;
    if (ending.type === "refused") conclusion.refusal = ending.fault;
    if (ending.type === "lost") {
      conclusion.failures.push(`The worker was lost: ${ending.cause}.`);
      try {
        if (this.terms.isGame)
          conclusion.outcome = this.solver.ask("conclude", { ...this.subject, games });
      } catch (error) {
        conclusion.failures.push(`The test failed: ${causeOf(error)}.`);
      }
    }
    // A worker that was lost before it saved anything may have been lost to the checkpoint.
    const isSpent = ending.type === "lost" ? !this.isSaved : conclusion.outcome?.report.complete;
    if (isSpent && !wasStopped) await this.slot.clear();
    return conclusion;
  }

  stop(): void {
    this.wasStopped = true;
    this.running?.stop();
  }

  private hear(event: SolverEvent): void {
    const { seconds } = this;
    if (event.type === "progress") this.advance.note(event, seconds);
    if (event.type === "game")
      this.games.set(keyOf(event), { moves: event.moves, array: event.array });
    if (event.type === "checkpoint" && seconds >= leastSecondsSaved)
      void this.slot.write({ state: event.state, seconds }).then((kept) => (this.isSaved = kept));
  }
}
