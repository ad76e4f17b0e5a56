// Taking moves back from the diagram.
import type { OpenProblem } from "../open_problem.ts";
import { box, button, byId, make, onClick, refill, sentence } from "../dom.ts";
import type { Retracted, Retracting, Retraction, Side } from "../protocol.ts";
import { causeOf } from "../solver.ts";
import type { RunningJob, WorkerPool } from "../solving/worker_pool.ts";
import type { Board } from "../widgets/board.ts";
import { moveButtons } from "../widgets/moves.ts";
import { hideVerdict, type Mode, present } from "./mode.ts";
import { moveInput } from "./options.ts";

/** For the retractions of one position that a glance has left undecided. */
const judging = { threads: 1, memory: 256, seconds: 300 };

export class RetractMode implements Mode {
  private path: number[] = [];
  private last: Side | undefined;
  /** All options, or those between the two squares that were chosen. */
  private offered: Retraction[] = [];
  private readonly buttons = new WeakMap<Retraction, HTMLButtonElement>();
  private judge: RunningJob<"judge"> | undefined;
  private readonly side = byId("last-mover", HTMLSelectElement);
  private readonly back = onClick("retract-back", () => {
    this.follow(this.path.slice(0, -1));
  });

  constructor(
    private readonly problem: OpenProblem,
    private readonly board: Board,
    private readonly pool: WorkerPool,
  ) {
    this.side.addEventListener("change", () => {
      this.last = this.side.value === "white" ? "white" : "black";
      this.follow([]);
    });
  }

  reset(): void {
    this.path = [];
    this.last = undefined;
  }

  leave(): void {
    this.judge?.stop();
    this.judge = undefined;
    box("retract-news").textContent = "";
  }

  draw(): void {
    this.leave();
    const { problem, path, last } = this;
    const array = byId("array", HTMLInputElement).value.trim();
    this.back.disabled = path.length === 0;
    hideVerdict(path.length > 0);
    try {
      const position = { ...problem.subject, path, last, array };
      const retracted = problem.solver.ask("retract", position);
      this.show(retracted);
      void this.judgeOn(position, retracted);
    } catch (error) {
      present(this.board, problem.description.board ?? "", "");
      this.board.listen(undefined);
      for (const id of ["retract-moves", "retract-options"]) box(id).replaceChildren();
      box("retract-refuted").hidden = true;
      box("retract-trouble").textContent = sentence(causeOf(error));
    }
  }

  private follow(path: number[]): void {
    this.path = path;
    this.draw();
  }

  private async judgeOn(position: Retracting, retracted: Retracted): Promise<void> {
    const { options } = retracted;
    const open = [...options.keys()].filter((index) => options[index]?.legality === "unknown");
    if (open.length === 0) return;
    const judge = this.pool.start("judge", { ...position, ...judging, open }, (event) => {
      if (judge !== this.judge || event.type !== "ruling") return;
      const option = options[event.index];
      if (!option) return;
      Object.assign(option, event);
      // The button stays where it is, since a finger may be on its way to it.
      const control = this.buttons.get(option);
      if (control) {
        control.className = `option ${option.legality}`;
        control.disabled = option.legality === "illegal";
      }
      this.listRefuted(retracted);
    });
    this.judge = judge;
    box("retract-news").textContent = "The undecided retractions are still being judged…";
    const ending = await judge.ending;
    if (judge !== this.judge) return;
    const cause =
      ending.type === "done"
        ? ending.answer
        : (ending.type === "lost" ? ending : ending.fault).cause;
    box("retract-news").textContent = cause && `The judging has ended: ${cause}.`;
  }

  private take({ options }: Retracted, option: Retraction): void {
    if (option.legality !== "illegal") this.follow([...this.path, options.indexOf(option)]);
  }

  private show(retracted: Retracted): void {
    const { line, options, last, mover } = retracted;
    const ply = line.plies.at(-1);
    const take = this.take.bind(this, retracted);
    this.side.value = last;
    present(this.board, ply?.board ?? line.start, `${mover} to retract`, ply);
    this.board.listen(
      moveInput(
        options.filter(({ legality }) => legality !== "illegal"),
        take,
        (candidates) => {
          this.offered = candidates;
          this.list(retracted);
          box("retract-options").querySelector("button")?.focus();
        },
      ),
    );
    const rewind = (plies: number): void => {
      this.follow(this.path.slice(0, plies));
    };
    refill(box("retract-moves"), moveButtons(line, line.plies.length, rewind));
    this.offered = options;
    this.list(retracted);
  }

  /** It leaves the board alone, where a unit may be held. */
  private list(retracted: Retracted): void {
    this.offer(this.offered, this.take.bind(this, retracted));
    this.listRefuted(retracted);
  }

  private listRefuted({ options, omitted, caveat, mover }: Retracted): void {
    const refuted = options.filter(({ legality }) => legality === "illegal");
    let trouble = refuted.length < options.length ? "" : `${mover} has no last move.`;
    if (omitted > 0)
      trouble = `Retractions left out, which change as many squares or more: ${String(omitted)}.`;
    box("retract-trouble").textContent = `${trouble} ${caveat}`.trim();
    box("retract-refuted").hidden = refuted.length === 0;
    box("refuted-count").textContent = `${String(refuted.length)} refuted`;
    box("refuted-list").replaceChildren(
      ...refuted.map(({ text, reason }) => make("li", "", make("b", "", text), ` ${reason ?? ""}`)),
    );
  }

  private offer(options: Retraction[], take: (option: Retraction) => void): void {
    const group = (legality: Retraction["legality"], title: string): HTMLElement[] => {
      const buttons = options
        .filter((option) => option.legality === legality)
        .sort((one, other) => one.text.localeCompare(other.text, "en"))
        .map((option) => {
          const control = button(`option ${legality}`, take.bind(undefined, option), option.text);
          this.buttons.set(option, control);
          return control;
        });
      return buttons.length > 0 ? [make("h3", "", title), ...buttons] : [];
    };
    refill(box("retract-options"), [
      ...group("legal", "Proven: a game leads to the position before"),
      ...group("unknown", "Judged further: dashed while undecided, and struck out once refuted"),
    ]);
  }
}
