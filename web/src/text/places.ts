// The solver's lines and columns as offsets into the text.
import type { Place } from "../protocol.ts";

/** The solver drops these before it counts columns. They come with text that is pasted. */
const unseen = "[\\u00ad\\u200b\\u200e\\u200f\\u2060\\ufeff]*";

/** Where the word at this place begins and ends. */
export function spanOf(text: string, { line, column }: Place): [number, number] {
  const lines = text.split("\n");
  const before = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
  const columns = new RegExp(`^${unseen}(?:.${unseen}){0,${String(column - 1)}}`, "su");
  const own = columns.exec(lines[line - 1] ?? "")?.[0] ?? "";
  const start = Math.min(before + own.length, text.length);
  return [start, start + (/^\S*/.exec(text.slice(start))?.[0].length ?? 0)];
}
