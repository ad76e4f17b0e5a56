// The collection as files.
import { nameOf, newWork, textOf, type Work } from "./work.ts";

const begin = /^[ \t]*(?:BeginProblem|DebutProbleme|AnfangProblem)\b/im;
const end = /^[ \t]*(?:EndProblem|FinProbleme|EndeProblem)\b/im;
const nameLine = /^(?:Remark|Remarque|Bemerkung) saved as: (.*)\n/m;

/** UTF-8, UTF-16, or else Windows-1252. */
export function decode(bytes: Uint8Array): string {
  // Without its mark, UTF-16 shows in the zero half of an ASCII character.
  const [first, second] = bytes;
  let utf16: string | undefined;
  if ((first === 0xfe && second === 0xff) || first === 0) utf16 = "utf-16be";
  if ((first === 0xff && second === 0xfe) || second === 0) utf16 = "utf-16le";
  let text: string;
  try {
    text = new TextDecoder(utf16 ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  return text.replace(/\r\n?/g, "\n");
}

/** Problems in Popeye's language, each with its name in a remark. */
export function joinWorks(works: Work[]): string {
  const parts = works.map((work) => {
    const own = `${textOf(work).trimEnd()}\n`;
    const [open, remark, close] = /^\s*(?:Enonce|DebutProbleme)/im.test(own)
      ? ["DebutProbleme", "Remarque", "FinProbleme"]
      : /^\s*(?:Forderung|AnfangProblem)/im.test(own)
        ? ["AnfangProblem", "Bemerkung", "EndeProblem"]
        : ["BeginProblem", "Remark", "EndProblem"];
    const text = `${begin.test(own) ? "" : `${open}\n`}${own}${end.test(own) ? "" : `${close}\n`}`;
    const name = `\n${remark} saved as: ${nameOf(work)}\n`;
    return text.replace(
      new RegExp(`(${begin.source})[ \t]*\n?`, "im"),
      (_, word: string) => word + name,
    );
  });
  return parts.join("\n");
}

/** A file that `joinWorks` wrote falls into its problems again. Any other stays one text. */
export function splitWorks(text: string, fileName: string): Work[] {
  const parts: string[] = [];
  for (const part of text.split(new RegExp(`(?=${begin.source})`, "im"))) {
    const isOwn = nameLine.test(part) && nameLine.test(parts.at(-1) ?? "");
    parts.push(isOwn ? part : (parts.pop() ?? "") + part);
  }
  return parts.map((part) => ({
    ...newWork(part.replace(nameLine, "").replace(/\n\n$/, "\n")),
    name: nameLine.exec(part)?.[1] ?? fileName,
  }));
}
