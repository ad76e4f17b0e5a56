// The lines of twins. The solver reads each new text back, and one that differs is refused.
import type { OpenProblem } from "../open_problem.ts";
import type { Twin } from "../protocol.ts";
import { boundary } from "./opening.ts";
import { spanOf } from "./places.ts";

const keywords = ["Twin", "Jumeau", "Zwilling"];

/** Changes of the whole board, in English, French and German. */
export const turnings: [label: string, words: string[]][] = [
  ...["90", "180", "270"].map((angle): [string, string[]] => [
    `Rotate by ${angle}°`,
    ["Rotate", "Rotation", "Drehung"].map((word) => `${word} ${angle}`),
  ]),
  ...["a1<-->h1", "a1<-->a8", "a1<-->h8", "a8<-->h1"].map((pair): [string, string[]] => [
    `Mirror ${pair.replace("<-->", " ↔ ")}`,
    ["Mirror", "Miroir", "Spiegelung"].map((word) => `${word} ${pair}`),
  ]),
  ["Change all colours", ["PolishType", "CouleurEchange", "Farbwechsel"]],
];

/** Where the words of its change stand, or for the diagram itself where that begins. */
function changeSpan(text: string, twin: Twin): [number, number] {
  const start = text.indexOf(twin.change, spanOf(text, twin)[0]);
  if (start < 0) throw new Error("this has to be changed in the text");
  return [start, start + twin.change.length];
}

/** Of the lines that belong to it. */
function endOf(text: string, twin: Twin): number {
  const [, from] = changeSpan(text, twin);
  const [own = "", ...lines] = text.slice(from).split(/(?<=\n)/);
  const next = lines.findIndex((line) => boundary.test(line));
  return from + own.length + lines.slice(0, next < 0 ? undefined : next).join("").length;
}

function withLastTwin({ subject: { text }, description }: OpenProblem, change: string): string {
  const last = description.twins.at(-1);
  const end = last ? endOf(text, last) : text.length;
  const keyword = keywords[description.language ?? 0] ?? "";
  return `${text.slice(0, end).replace(/\n?$/, "\n")}${keyword} ${change}\n${text.slice(end)}`;
}

function nextEntry({ description }: OpenProblem): number {
  return (description.twins.at(-1)?.entry ?? 0) + 1;
}

/** A further twin that turns the whole board. */
export function withTurnedTwin(problem: OpenProblem, words: string[]): [string, number] {
  const { description } = problem;
  const text = withLastTwin(problem, words[description.language ?? 0] ?? "");
  const now = problem.read({ text, entry: nextEntry(problem) });
  if (now.error) throw new Error(now.error.cause);
  return [text, nextEntry(problem)];
}

/** The text in which the twin on the board, or a further one, is the problem `wanted`. */
export function withTwin(problem: OpenProblem, wanted: string): [string, number] {
  const { solver, subject, description, twin, beginsTwin } = problem;
  const { identity, error } = problem.read({ text: wanted, entry: 0 });
  if (!identity || !twin) throw new Error(error?.cause ?? "there is no diagram");
  if (identity === description.identity && !beginsTwin) return [subject.text, subject.entry];
  const changeFrom = (entry: number): string =>
    solver.ask("twinning", { text: subject.text, entry, wanted });
  const changes = [
    changeFrom(description.twins[0]?.entry ?? 0),
    `${twin.change} ${changeFrom(subject.entry)}`.trim(),
  ].sort((one, other) => one.length - other.length);
  if (changes[0] === "") throw new Error("the twin would be the same as the first position");
  const entry = beginsTwin ? nextEntry(problem) : subject.entry;
  const [start, end] = changeSpan(subject.text, twin);
  for (const change of changes) {
    const text = beginsTwin
      ? withLastTwin(problem, change)
      : subject.text.slice(0, start) + change + subject.text.slice(end);
    const now = problem.read({ text, entry });
    const added = now.titles.length - description.titles.length;
    if (now.identity === identity && added === Number(beginsTwin)) return [text, entry];
  }
  throw new Error("a twin cannot make this change");
}

export function withoutTwin(problem: OpenProblem, twin: Twin): [string, number] {
  const { subject, description } = problem;
  const [start] = spanOf(subject.text, twin);
  const text = subject.text.slice(0, start) + subject.text.slice(endOf(subject.text, twin));
  const entry = description.twins[0]?.entry ?? 0;
  if (problem.read({ text, entry }).titles.length !== description.titles.length - 1)
    throw new Error("this has to be changed in the text");
  for (const { entry: later, name } of description.twins.filter((one) => one.entry > twin.entry)) {
    const { identity } = problem.read({ text: subject.text, entry: later });
    if (identity && identity !== problem.read({ text, entry: later - 1 }).identity)
      throw new Error(`twin ${name}) continues this one`);
  }
  return [text, entry];
}
