// One use of the board. Each has a tab and a panel.
import { box } from "../dom.ts";
import type { BoardText, GameRecord, Ply } from "../protocol.ts";
import type { Board } from "../widgets/board.ts";
import { legendOf } from "../widgets/moves.ts";
import { censusOf } from "../widgets/units.ts";

export interface Mode {
  /** Takes over the board. */
  draw(): void;
  /** Another mode is about to take the board. */
  leave?(): void;
  /** The problem is another one. */
  reset?(): void;
  /** The game on the board. */
  game?(): GameRecord | undefined;
}

/** A verdict is about the diagram, so it does not stand beside another position of the user's. */
export function hideVerdict(isElsewhere: boolean): void {
  box("result").hidden = isElsewhere;
}

/** Shows a position on the main board, with its caption. */
export function present(board: Board, position: BoardText, caption: string, ply?: Ply): void {
  board.show(position, ply);
  box("board").classList.remove("stale");
  box("caption").textContent = caption;
  box("census").textContent = `(${censusOf(position)})`;
  box("legend").replaceChildren(...legendOf(ply));
}
