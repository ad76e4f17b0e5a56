// Setting up the diagram.
import type { OpenProblem } from "../open_problem.ts";
import { box, notify, onClick } from "../dom.ts";
import type { Square } from "../protocol.ts";
import { causeOf } from "../solver.ts";
import { withUnit } from "../text/rewrite.ts";
import type { Board, BoardInput } from "../widgets/board.ts";
import { Palette } from "../widgets/palette.ts";
import { nameOf, type Unit, unitsOf } from "../widgets/units.ts";
import { type Mode, present } from "./mode.ts";

export class EditMode implements Mode {
  /** It stays, dimmed, while a word of the same problem is half typed. */
  private shown = { id: "", board: "" };
  private readonly palette: Palette;

  constructor(
    private readonly problem: OpenProblem,
    private readonly board: Board,
  ) {
    this.palette = new Palette(board, this.draw.bind(this), this.put.bind(this));
    for (const type of ["array", "clear"] as const)
      onClick(`board-${type}`, () => {
        problem.edit({ type });
      });
    onClick("convert", this.convert.bind(this));
  }

  draw(): void {
    const { board, stipulation, notes, error, isPopeye } = this.problem.description;
    const { fixed } = this.problem.draft.description;
    const caption = [stipulation, ...(notes ?? [])].filter(Boolean).join(" · ");
    const { id } = this.problem.work;
    if (board !== undefined || id !== this.shown.id) this.shown = { id, board: board ?? "" };
    present(
      this.board,
      this.shown.board,
      board === undefined ? "No diagram: the text cannot be read" : caption,
    );
    box("board").classList.toggle("stale", board === undefined);
    box("convert").hidden = isPopeye !== false || (error !== undefined && board === undefined);
    this.board.listen(fixed ? undefined : this.input());
    box("edit-tools").hidden = fixed !== undefined;
    box("edit-fixed").textContent = fixed ? `The board cannot be changed: ${fixed}.` : "";
  }

  /** The other problems of the text stay where they are. */
  private convert(): void {
    const { problem } = this;
    const { titles, twins } = problem.description;
    try {
      const subject = problem.solver.ask("convert", { ...problem.subject, form: "popeye" });
      if (titles.length > twins.length) problem.start(subject, true);
      else problem.change(subject.text);
    } catch (error) {
      notify(`Change the text instead: ${causeOf(error)}.`);
    }
  }

  private put(square: Square, unit: Unit): void {
    this.problem.revise(() => withUnit(this.problem.draft, square, unit));
  }

  private input(): BoardInput {
    const { tool } = this.palette;
    const put = (square: Square, unit = ""): void => {
      this.problem.edit({ type: "put", square, unit });
    };
    const input: BoardInput = {
      onLetter: put,
      onRemove: put,
      onMove: (from, to) => {
        this.problem.edit({ type: "move", from, to });
      },
    };
    if (tool !== "move")
      input.onSquare = (square) => {
        const old = unitsOf(this.shown.board).get(square);
        if (tool === "remove" || (old && nameOf(old) === nameOf(tool))) put(square);
        else this.put(square, tool);
      };
    return input;
  }
}
