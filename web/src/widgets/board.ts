// A board. The library draws it and handles the pointer; a grid of buttons above it serves the
// keyboard and screen readers, and carries the marks.
import { Chessboard, type MoveInput } from "cm-chessboard";

import { button, make } from "../dom.ts";
import type { BoardText, Mark, Ply, Square } from "../protocol.ts";
import { fenOf, nameOf, squares, tagOf, type Unit, unitsOf, unknownCode } from "./units.ts";

/** With `onSquare` squares are chosen, and otherwise units are moved. */
export interface BoardInput {
  onSquare?(square: Square): void;
  onMove?(from: Square, to: Square): void;
  onRemove?(square: Square): void;
  /** A letter that was typed on a square. */
  onLetter?(square: Square, letter: string): void;
  targets?(from: Square): Square[];
}

export const markSigns: Record<Mark["type"], string> = {
  recoloured: "◐",
  reborn: "+",
  returned: "↩",
  transformed: "=",
  removed: "×",
  uncaptured: "+",
};

const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function unknownSign({ colour }: Unit): HTMLElement {
  return make("span", `unknown-unit ${colour}`, "?");
}

export class Board {
  private readonly picture: Chessboard;
  private readonly cells = new Map<Square, HTMLButtonElement>();
  private readonly grid = make("div", "squares");
  private units = new Map<Square, Unit>();
  private input: BoardInput | undefined;
  private held: Square | undefined;
  /** Where the mouse button went down. A finger that leaves the board may only mean to scroll. */
  private grabbed: Square | undefined;

  constructor(element: HTMLElement) {
    const animationDuration = matchMedia("(prefers-reduced-motion)").matches ? 0 : 150;
    this.picture = new Chessboard(element, { assetsUrl: "./", style: { animationDuration } });
    for (const square of squares) {
      const cell = button("", () => {
        this.choose(square);
      });
      cell.dataset.at = square;
      cell.tabIndex = square === "e2" ? 0 : -1;
      cell.addEventListener("keydown", (event) => {
        if (!event.ctrlKey && !event.metaKey && !event.altKey && this.press(square, event.key))
          event.preventDefault();
      });
      this.cells.set(square, cell);
    }
    this.grid.append(...this.cells.values());
    element.append(this.grid);
    addEventListener("pointerdown", ({ target, pointerType }) => {
      const isMouse = pointerType === "mouse" && target instanceof SVGElement;
      this.grabbed = isMouse && element.contains(target) ? target.dataset.square : undefined;
    });
    element.addEventListener("click", ({ target }) => {
      const square = target instanceof SVGElement ? target.dataset.square : undefined;
      if (square) this.input?.onSquare?.(square);
    });
  }

  /** `ply` is the move that led here. */
  show(board: BoardText, ply?: Ply): void {
    this.picture.cancelMoveInput();
    this.hold(undefined);
    const before = this.units;
    this.units = unitsOf(board);
    const changed = squares.filter((at) => before.get(at)?.code !== this.units.get(at)?.code);
    const isOneStep = ply !== undefined && changed.length <= 4;
    void this.picture.setPosition(fenOf(this.units), isOneStep);
    for (const [square, cell] of this.cells) {
      const unit = this.units.get(square);
      const marks = ply?.marks.filter((mark) => mark.square === square) ?? [];
      const tag = unit ? tagOf(unit) : "";
      cell.replaceChildren(
        ...(unit?.code === unknownCode ? [unknownSign(unit)] : []),
        ...marks.slice(-1).map(({ type }) => make("span", `mark ${type}`, markSigns[type])),
        ...(tag ? [make("span", "tag", tag)] : []),
      );
      cell.classList.toggle("moved", square === ply?.from || square === ply?.to);
      const words = [square, unit ? nameOf(unit) : "empty", ...marks.map((mark) => mark.type)];
      cell.setAttribute("aria-label", words.join(", "));
    }
  }

  /** The one under a point of the window. */
  squareAt(x: number, y: number): Square | undefined {
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    const [file, row] = [
      Math.floor((8 * (x - left)) / width),
      Math.floor((8 * (y - top)) / height),
    ];
    return file >= 0 && file < 8 ? squares[8 * row + file] : undefined;
  }

  listen(input: BoardInput | undefined): void {
    this.input = input;
    this.picture.cancelMoveInput();
    this.hold(undefined);
    if (this.picture.isMoveInputEnabled()) this.picture.disableMoveInput();
    if (input && !input.onSquare) this.picture.enableMoveInput((event) => this.point(event));
  }

  /** The library is never left to move a unit, since only the rules know what a move does. */
  private point({ type, squareFrom: from, squareTo: to, reason }: MoveInput): boolean {
    if (type === "moveInputStarted") {
      this.hold(from);
      return true;
    }
    if (type === "validateMoveInput" || type === "moveInputCanceled") this.hold(undefined);
    if (type === "validateMoveInput" && to) setTimeout(() => this.input?.onMove?.(from, to));
    if (reason === "movedOutOfBoard" && this.grabbed === from)
      setTimeout(() => this.input?.onRemove?.(from));
    return false;
  }

  private hold(held: Square | undefined): void {
    this.held = held;
    const targets = held ? (this.input?.targets?.(held) ?? []) : [];
    for (const [square, cell] of this.cells) {
      cell.classList.toggle("held", square === held);
      cell.classList.toggle("target", targets.includes(square));
    }
  }

  private choose(square: Square): void {
    const { input, held } = this;
    if (!input) return;
    if (input.onSquare) {
      input.onSquare(square);
    } else if (held) {
      this.hold(undefined);
      if (held !== square) input.onMove?.(held, square);
    } else if (this.units.has(square)) {
      this.hold(square);
    }
  }

  /** True if the key was used. */
  private press(square: Square, key: string): boolean {
    const step = arrows[key];
    if (step) {
      const index = squares.indexOf(square);
      const within = (value: number): number => Math.min(7, Math.max(0, value));
      const next = squares[8 * within((index >> 3) + step[1]) + within((index % 8) + step[0])];
      for (const [name, cell] of this.cells) cell.tabIndex = name === next ? 0 : -1;
      this.cells.get(next ?? square)?.focus();
    } else if (key === "Escape") {
      this.hold(undefined);
    } else if ((key === "Delete" || key === "Backspace") && this.input?.onRemove) {
      this.input.onRemove(square);
    } else if (/^[kqrbsnp]$/i.test(key) && this.input?.onLetter) {
      this.input.onLetter(square, key);
    } else {
      return false;
    }
    return true;
  }
}
