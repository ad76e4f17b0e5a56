// The units of a board, as the solver writes them.
import type { BoardText, Square } from "../protocol.ts";

export interface Unit {
  colour: "white" | "black" | "neutral";
  code: string;
  isRoyal: boolean;
  isMirrored: boolean;
}

/** As a diagram is read: a8 first. */
export const squares: Square[] = ["8", "7", "6", "5", "4", "3", "2", "1"].flatMap((rank) =>
  ["a", "b", "c", "d", "e", "f", "g", "h"].map((file) => file + rank),
);

export const kindNames: Record<string, string> = {
  K: "king",
  Q: "queen",
  R: "rook",
  B: "bishop",
  N: "knight",
  P: "pawn",
};

export const unknownCode = "X";

export function unitsOf(board: BoardText): Map<Square, Unit> {
  const colours = { w: "white", b: "black", n: "neutral" } as const;
  return new Map(
    board
      .split(" ")
      .filter(Boolean)
      .map((word) => [
        word.slice(0, 2),
        {
          colour: colours[word.charAt(2) as keyof typeof colours],
          code: word.slice(3).replace(/[*']/g, ""),
          isRoyal: word.includes("*"),
          isMirrored: word.includes("'"),
        },
      ]),
  );
}

export function nameOf(unit: Unit, withArticle = false): string {
  if (withArticle) return `${unit.code === unknownCode ? "an" : "a"} ${nameOf(unit)}`;
  if (unit.code === unknownCode)
    return unit.colour === "neutral"
      ? "unknown unit of either colour"
      : `unknown ${unit.colour} unit`;
  const kind = kindNames[unit.code] ?? `fairy piece ${unit.code}`;
  const board = unit.isMirrored ? " on the second board" : "";
  return `${unit.colour} ${unit.isRoyal ? "royal " : ""}${kind}${board}`;
}

/** What the image of an orthodox unit cannot show. */
export function tagOf(unit: Unit): string {
  if (unit.code === unknownCode) return "";
  return [
    unit.colour === "neutral" ? "n" : "",
    unit.isRoyal ? "r" : "",
    unit.code in kindNames ? "" : unit.code,
    unit.isMirrored ? "′" : "",
  ].join("");
}

/** For the board library, in which a fairy piece looks like a queen or a knight. An unknown
 * unit is a pawn there, under its sign. */
export function fenOf(units: Map<Square, Unit>): string {
  const signs = squares.map((square, index) => {
    const unit = units.get(square);
    const fairy = { NR: "N", [unknownCode]: "P" }[unit?.code ?? ""] ?? "Q";
    const letter = unit ? (unit.code in kindNames ? unit.code : fairy) : "1";
    const end = index % 8 === 7 && index < 63 ? "/" : "";
    return (unit?.colour === "black" ? letter.toLowerCase() : letter) + end;
  });
  return signs.join("").replace(/1+/g, (run) => String(run.length));
}

/** Such as "15+14". */
export function censusOf(board: BoardText): string {
  const units = [...unitsOf(board).values()];
  return ["white", "black", "neutral"]
    .map((colour) => units.filter((unit) => unit.colour === colour).length)
    .filter((count, index) => index < 2 || count > 0)
    .join("+");
}
