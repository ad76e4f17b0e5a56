// Playing a game under the problem's conditions. It starts as the intended play.
import type { OpenProblem } from "../open_problem.ts";
import {
  box,
  button,
  byId,
  copy,
  make,
  notify,
  onClick,
  refill,
  sentence,
  textButton,
} from "../dom.ts";
import type { GameRecord, Line, Played, Ply } from "../protocol.ts";
import { causeOf } from "../solver.ts";
import { Along } from "../solving/along.ts";
import { keyOf, recordOf } from "../solving/solutions.ts";
import type { WorkerPool } from "../solving/worker_pool.ts";
import type { Game } from "../storage/work.ts";
import { isPart, withGame } from "../text/rewrite.ts";
import type { Board } from "../widgets/board.ts";
import { lineText, moveButtons } from "../widgets/moves.ts";
import { RepairPanel } from "../widgets/repair_panel.ts";
import { hideVerdict, type Mode, present } from "./mode.ts";
import { moveInput } from "./options.ts";

function begins(whole: GameRecord, { moves, array = "" }: GameRecord): boolean {
  return (whole.array ?? "") === array && moves.every((move, at) => move === whole.moves[at]);
}

export class PlayMode implements Mode {
  /** Up to the position on the board. */
  private played: Played | undefined;
  private readonly array = byId("array", HTMLInputElement);
  private readonly others = byId("other-lines", HTMLDetailsElement);
  private readonly back = onClick("play-back", () => {
    this.go(this.plies - 1);
  });
  private readonly next = onClick("play-next", () => {
    this.go(this.plies + 1);
  });
  private readonly follows = byId("along", HTMLInputElement);
  private readonly along: Along;
  private readonly repair: RepairPanel;
  private readonly test: HTMLButtonElement;

  constructor(
    private readonly problem: OpenProblem,
    private readonly board: Board,
    pool: WorkerPool,
    test: () => void,
  ) {
    this.along = new Along(pool, problem.solver, this.drawFindings.bind(this));
    this.repair = new RepairPanel(problem, pool, (line) => {
      if (line.array) this.array.value = problem.work.array = line.array;
      this.setGame(recordOf(line).moves, line.plies.length);
      box("boards").scrollIntoView({ block: "nearest" });
    });
    this.follows.addEventListener("change", this.draw.bind(this));
    onClick("play-restart", () => {
      this.go(0);
    });
    onClick("play-copy", () => {
      if (this.played) void copy(lineText(this.lineOf(this.own.moves)), "game");
    });
    this.test = onClick("play-test", () => {
      if (this.adopt()) test();
    });
    this.others.addEventListener("toggle", () => {
      this.drawOthers();
    });
  }

  game(): GameRecord | undefined {
    return this.played && this.plies > 0 ? recordOf(this.played.line) : undefined;
  }

  draw(): void {
    const { problem } = this;
    const { moves, at } = this.own;
    let whole: Line = { start: "", plies: [] };
    let trouble: string;
    try {
      whole = this.lineOf(moves);
      const request = { ...problem.subject, ...recordOf(whole), moves: moves.slice(0, at) };
      this.played = problem.solver.ask("play", { ...request, goOn: true });
      trouble = this.played.caveat ?? "";
      if (whole.plies.length < moves.length)
        trouble = "The rest of your game is not legal under these conditions.";
    } catch (error) {
      this.played = undefined;
      trouble = sentence(causeOf(error));
    }
    const { line = whole, options = [], mover } = this.played ?? {};
    const last = line.plies.at(-1);
    const turn = options.length > 0 ? "to move" : "has no move";
    present(this.board, last?.board ?? line.start, mover ? `${mover} ${turn}` : "", last);
    hideVerdict(!this.showsDiagram);
    const take = ({ move }: Ply): void => {
      const before = moves.slice(0, this.plies);
      this.setGame(moves[this.plies] === move ? moves : [...before, move], this.plies + 1);
    };
    this.board.listen(
      moveInput(options, take, (candidates) => {
        this.offer("Which one?", candidates, take);
        box("play-options").querySelector("button")?.focus();
      }),
    );
    this.offer("Legal moves", options, take);
    refill(box("play-moves"), moveButtons(whole, this.plies, this.go.bind(this)));
    this.repair.follow(whole);
    box("play-trouble").textContent = trouble;
    this.back.disabled = this.test.disabled = !last;
    this.next.disabled = this.plies >= whole.plies.length;
    const tested = this.follows.checked ? recordOf(whole) : { moves: [] };
    this.along.follow(problem.subject, problem.description.terms, tested);
    this.drawFindings();
    this.drawOthers();
  }

  private drawFindings(): void {
    const { findings } = this.along;
    const plies = [...box("play-moves").querySelectorAll<HTMLElement>(".ply")];
    for (const [index, ply] of plies.entries()) {
      ply.dataset.tone = findings[index]?.tone ?? "";
      ply.title = findings[index]?.headline ?? "";
    }
    const first = findings.findIndex((finding) => finding?.tone !== "good");
    const words = `${findings[first]?.headline ?? "Being tested"} after ${plies[first]?.textContent ?? ""}`;
    const whole = findings.length > 0 ? "Sound after every move" : "";
    box("along-news").textContent = first < 0 ? whole : words;
  }

  private get plies(): number {
    return this.played?.line.plies.length ?? 0;
  }

  private get showsDiagram(): boolean {
    const { board, terms } = this.problem.description;
    return this.played?.line.plies.at(-1)?.board === board && this.plies === terms?.plies;
  }

  /** The user's game, until the text gets another intended one. */
  private get own(): Game {
    const { work, description } = this.problem;
    const own = work.games[work.entry];
    const line = description.terms?.isGame ? description.intended?.[0] : undefined;
    if (!line) return own ?? { moves: [], at: 0, intended: "" };
    const record = recordOf(line);
    const intended = keyOf(record);
    if (own && (own.intended ?? intended) === intended) return { ...own, intended };
    return { moves: record.moves, at: record.moves.length, intended };
  }

  /** As far as the moves are legal. */
  private lineOf(moves: string[], array = this.array.value.trim()): Line {
    return this.problem.solver.ask("play", { ...this.problem.subject, moves, array }).line;
  }

  private go(at: number): void {
    this.setGame(this.own.moves, at);
  }

  private setGame(moves: string[], at: number): void {
    const { work } = this.problem;
    const array = this.played?.line.array;
    for (const line of [
      { moves: this.own.moves, array },
      { moves, array },
    ])
      if (line.moves.length > 0 && !work.lines.some((known) => begins(known, line)))
        work.lines = [...work.lines.filter((known) => !begins(line, known)), line];
    work.games[work.entry] = { ...this.own, moves, at };
    this.problem.save();
    this.draw();
  }

  /** Makes the position on the board the diagram. Another kind of problem is left as it is. */
  private adopt(): boolean {
    const { problem, played } = this;
    if (!played) return false;
    const { terms, error, intended = [], stipulation } = problem.description;
    const key = keyOf(recordOf(played.line));
    if (!error && intended.some((line) => keyOf(recordOf(line)) === key)) return true;
    const { moves, at } = this.own;
    let text: string | undefined;
    try {
      if (terms?.isGame ?? !stipulation) text = withGame(problem, played.line);
    } catch (cause) {
      if (!played.problem) notify(`Nothing was changed: ${causeOf(cause)}.`);
    }
    if (text === undefined || isPart(problem)) {
      const own = text ?? played.problem;
      if (!own || !problem.start({ text: own, entry: 0 }, true)) return false;
      notify("This is a new problem. The other stays in My problems.");
      return true;
    }
    if (!problem.change(text)) return false;
    this.setGame(moves, at);
    return true;
  }

  private drawOthers(): void {
    const { work } = this.problem;
    const own = { moves: this.own.moves, array: this.played?.line.array };
    const others = this.played ? work.lines.filter((line) => !begins(own, line)) : [];
    this.others.hidden = others.length === 0;
    const rows = (this.others.open ? others : []).map(({ moves, array }) => {
      const resume = (): void => {
        if (array) this.array.value = work.array = array;
        this.setGame(moves, moves.length);
      };
      const line = this.lineOf(moves, array);
      const rest = line.plies.length < moves.length ? " …" : "";
      return make("li", "", textButton("", resume, lineText(line) + rest));
    });
    refill(box("line-list"), rows.reverse());
  }

  private offer(title: string, options: Ply[], take: (ply: Ply) => void): void {
    const buttons = options
      .toSorted((one, other) => one.text.localeCompare(other.text, "en"))
      .map((option) => button("option", take.bind(this, option), option.text));
    refill(box("play-options"), buttons.length > 0 ? [make("h3", "", title), ...buttons] : []);
  }
}
