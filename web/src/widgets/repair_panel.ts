// Mending a cook: the thematic moves of the game on the board, and the sound games near it.
import type { OpenProblem } from "../open_problem.ts";
import { box, button, byId, make, onClick, refill, sentence, textButton } from "../dom.ts";
import type { Line, Version } from "../protocol.ts";
import { keyOf, recordOf } from "../solving/solutions.ts";
import type { RunningJob, WorkerPool } from "../solving/worker_pool.ts";
import { lineText, printed } from "./moves.ts";

const seconds = 60;

export class RepairPanel {
  private readonly fates = byId("fates", HTMLInputElement);
  private readonly button = onClick("repair-start", () => {
    if (this.running) this.running.stop();
    else void this.search();
  });
  private line: Line = { start: "", plies: [] };
  /** By each game's moves, so that a look at a version loses no mark. */
  private readonly themes = new Map<string, Set<number>>();
  private running: RunningJob<"repair"> | undefined;
  /** What the versions on show are sound under. */
  private terms = "";
  /** The game that was searched, and its versions. The list is about no other. */
  private known = new Set<string>();

  constructor(
    private readonly problem: OpenProblem,
    private readonly pool: WorkerPool,
    private readonly open: (line: Line) => void,
  ) {
    this.terms = this.presentTerms();
    problem.onChange(() => {
      if (this.terms === this.presentTerms()) return;
      this.terms = this.presentTerms();
      this.running?.stop();
      this.list([], "");
    });
  }

  /** The whole game of the Play tab. */
  follow(line: Line): void {
    this.line = line;
    if (this.known.size > 0 && !this.known.has(keyOf(recordOf(line)))) {
      this.known.clear();
      this.running?.stop();
      this.list([], "");
    }
    const { theme } = this;
    const chips = line.plies.map((ply, index) => {
      const toggle = (): void => {
        if (!theme.delete(index)) theme.add(index);
        this.follow(line);
      };
      const chip = button("chip", toggle, printed(ply, true));
      chip.ariaPressed = String(theme.has(index));
      chip.ariaLabel = `Keep ${printed(ply, true)}`;
      return chip;
    });
    refill(box("theme"), chips);
    for (const [index, ply] of box("play-moves").querySelectorAll(".ply").entries())
      ply.classList.toggle("thematic", theme.has(index));
    this.button.disabled = line.plies.length === 0 && !this.running;
  }

  private get theme(): Set<number> {
    const key = keyOf(recordOf(this.line));
    const theme = this.themes.get(key) ?? new Set();
    this.themes.set(key, theme);
    return theme;
  }

  private presentTerms(): string {
    const { work, description, solver, subject } = this.problem;
    const { conditions, terms, error } = description;
    let start = error?.cause;
    try {
      start = solver.ask("play", { ...subject, moves: [] }).line.start;
    } catch {
      // Then there is no game either.
    }
    return JSON.stringify([work.id, work.entry, conditions, terms?.exact, terms?.anyArray, start]);
  }

  private async search(): Promise<void> {
    const { terms } = this;
    const job = {
      ...this.problem.subject,
      ...recordOf(this.line),
      keep: [...this.theme],
      fates: this.fates.value.split(";").filter((fate) => fate.trim()),
    };
    const known = (this.known = new Set([keyOf(recordOf(this.line))]));
    this.running = this.pool.start("repair", { ...job, threads: 1, memory: 512, seconds });
    this.button.textContent = "Stop and list";
    this.list([], "Searching for a minute at most…");
    const ending = await this.running.ending;
    this.running = undefined;
    this.button.textContent = "Find sound versions";
    if (terms !== this.terms || known.size === 0) return;
    if (ending.type === "refused") this.list([], sentence(ending.fault.cause));
    else if (ending.type === "lost") this.list([], `The search was lost: ${ending.cause}.`);
    else if (ending.answer.length === 0) this.list([], "No sound version was found.");
    else this.list(ending.answer, "Each is proven sound. Choose one to put it on the board.");
  }

  private list(versions: Version[], news: string): void {
    box("repair-news").textContent = news;
    const rows = versions.map(({ edits, line }) => {
      this.known.add(keyOf(recordOf(line)));
      const open = this.open.bind(this, line);
      const label = ["No edit", "1 edit"][edits] ?? `${String(edits)} edits`;
      const parts = [textButton("label", open, label), textButton("line", open, lineText(line))];
      return make("li", "solution", ...parts);
    });
    refill(box("versions"), rows);
  }
}
