// Larger changes to the text. The solver reads each result back, and one that differs is refused.
import type { Draft, OpenProblem } from "../open_problem.ts";
import type { BoardText, Line, Square } from "../protocol.ts";
import { keyOf, recordOf } from "../solving/solutions.ts";
import { lineText } from "../widgets/moves.ts";
import { type Unit, unitsOf } from "../widgets/units.ts";
import { Opening } from "./opening.ts";

type Source = Pick<Draft, "solver" | "subject">;

function openingOf({ solver, subject }: Source, text: string): Opening {
  const changed = { ...subject, text };
  return new Opening(solver, changed, solver.ask("describe", changed));
}

/** Such as "Pieces White Royal Gd4". */
function piecesLine(opening: Opening, square: Square, unit: Unit, fairyCode: () => string): string {
  const orthodox = unit.code.length === 1 ? "KQRBNP".indexOf(unit.code) : -1;
  return [
    opening.word("pieces"),
    opening.word(unit.colour),
    ...(unit.isRoyal ? [opening.word("royal")] : []),
    ...(unit.isMirrored ? ["AliceB"] : []),
    (opening.word("letters")[orthodox] ?? fairyCode()) + square,
  ].join(" ");
}

/** Adds units on empty squares, and has the solver write the diagram in one statement. */
function withUnits(problem: Source, text: string, units: Map<Square, Unit>): string {
  const opening = openingOf(problem, text);
  for (const [square, unit] of units) {
    const request = { ...problem.subject, text, code: unit.code };
    opening.add(piecesLine(opening, square, unit, () => problem.solver.ask("code", request)));
  }
  const subject = { ...problem.subject, text: opening.finish() };
  return problem.solver.ask("edit", { ...subject, change: { type: "rewrite" } });
}

function withBoard(problem: Source, text: string, board: BoardText): string {
  const subject = { ...problem.subject, text };
  const empty = problem.solver.ask("edit", { ...subject, change: { type: "clear" } });
  return withUnits(problem, empty, unitsOf(board));
}

export function withUnit(problem: Source, square: Square, unit: Unit): string {
  const change = { type: "put", square, unit: "" } as const;
  const text = problem.solver.ask("edit", { ...problem.subject, change });
  return withUnits(problem, text, new Map([[square, unit]]));
}

function gameStipulation(plies: number, exact: boolean, kind = "dia"): string {
  return `${exact ? "exact-" : ""}${kind}${(plies / 2).toFixed(1)}`;
}

/** Can the problem on the board not be changed where it stands, as a twin or one of a column? */
export function isPart({ description: { fixed, titles } }: OpenProblem): boolean {
  return !!fixed && titles.length > 1;
}

/**
 * The same proof game, but with `line` as its solution, and the diagram and length of that. For a
 * part, the text has that problem alone.
 */
export function withGame(open: OpenProblem, line: Line): string {
  const { solver, subject, description } = open;
  const { terms, fixed } = description;
  const form = isPart(open) ? "bare" : "popeye";
  const problem = {
    solver,
    subject: fixed ? solver.ask("convert", { ...subject, form }) : subject,
  };
  const board = line.plies.at(-1)?.board ?? line.start;
  const bare = openingOf(problem, problem.subject.text);
  bare.dropPlay();
  const [, kind, then = ""] =
    /(dia|a=>b)?[^&]*(&.*)?$/i.exec(bare.stipulation.replace(/^exact-/i, "")) ?? [];
  const stipulation = gameStipulation(line.plies.length, terms?.exact ?? false, kind);
  bare.stipulation = `${stipulation} ${then}`.trim();
  const opening = openingOf(problem, withBoard(problem, bare.finish(), board));
  opening.add(`${opening.word("remark")} solution: ${lineText(line)}`);
  return opening.finish(
    (now) =>
      now.board === board &&
      now.terms?.plies === line.plies.length &&
      now.intended?.map((one) => keyOf(recordOf(one))).join() === keyOf(recordOf(line)),
  );
}
