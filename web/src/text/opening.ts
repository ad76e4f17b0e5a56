// The lines of one problem in Popeye's language, up to its first twin. The controls change single
// lines of it, and the solver reads the result back before it counts.
import type { Description, Subject } from "../protocol.ts";
import type { Solver } from "../solver.ts";

/** In English, French and German. */
const spellings = {
  stipulation: ["Stipulation", "Enonce", "Forderung"],
  author: ["Author", "Auteur", "Autor"],
  origin: ["Origin", "Source", "Quelle"],
  remark: ["Remark", "Remarque", "Bemerkung"],
  retractor: ["Retractor", "Retractor", "Retractor"],
  pieces: ["Pieces", "Pieces", "Steine"],
  white: ["White", "Blanc", "Weiss"],
  black: ["Black", "Noir", "Schwarz"],
  neutral: ["Neutral", "Neutre", "Neutral"],
  royal: ["Royal", "Royale", "Koeniglich"],
  letters: ["KQRBSP", "RDTFCP", "KDTLSB"],
} as const;

const remark = String.raw`(?:rem|bem)\w*\s+`;
const patterns = {
  author: /^\s*aut\w*\s+(.*)/i,
  origin: /^\s*(?:ori|sou|que)\w*\s+(.*)/i,
  retractor: /^\s*retr\w*\s+(\S+)\s*$/i,
  count: new RegExp(
    String.raw`^\s*${remark}(?:(?:solutions|l(?:ö|oe)sungen)[\s:=]*(\d+)|(\d+) solutions)\s*$`,
    "i",
  ),
};
export type Field = keyof typeof patterns;

export const boundary =
  /^\s*(beg|debutp|anf|end(e?p|\s*$)|finp|next|asu|weit|twin|jum|zwi|zero|nullst)/i;
const prose = /^\s*(?:(?:tit|aut|ori|sou|que|awa|prix|aus|rem|bem)\w*\s|# |% |\/\/)/i;
const stipulation =
  /(?<=(?:^|\s)(?:sti|eno|ford)\w*\s+)\S.*?(?=\s+(?:fors|pie|stei|cond|bed|opt|arr|retr|rem|bem|init|end|twin)|\s*$)/i;
const play = new RegExp(
  String.raw`^\s*(?:${remark})?(?:sol|solution|l(?:ö|oe)sung|cook|nl|verdict)(?:\s*[:=]|\s+[-(\dR])`,
  "i",
);
const moreMoves = /^\s*(?:\d+\.|&)/;

export class Opening {
  private readonly before: string[];
  private readonly after: string[];
  private readonly language: 0 | 1 | 2;
  private lines: string[];

  /** Throws if the problem is a twin, is in another form, or cannot be read. */
  constructor(
    private readonly solver: Solver,
    private readonly subject: Subject,
    private readonly description: Description,
  ) {
    if (description.fixed) throw new Error(description.fixed);
    // Where the solver writes a condition is where the problem stands in the text.
    const mark = "\u0001";
    const names = [mark, ...(description.conditions ?? [])];
    const marked = solver.ask("edit", { ...subject, change: { type: "conditions", names } });
    const inside = marked.split("\n").findIndex((line) => line.includes(mark));
    const all = subject.text.replace(/\n$/, "").split("\n");
    const start = all.findLastIndex((line, at) => at < inside && boundary.test(line)) + 1;
    const end = all.findIndex((line, at) => at >= inside && boundary.test(line));
    this.before = all.slice(0, start);
    this.lines = all.slice(start, end < 0 ? undefined : end);
    this.after = all.slice(start + this.lines.length);
    const has = (words: RegExp): boolean => this.lines.some((line) => words.test(line));
    this.language = has(/^\s*(ford|stei|bed)/i) ? 2 : has(/^\s*(eno|auteur|remarque)/i) ? 1 : 0;
  }

  word(name: keyof typeof spellings): string {
    return spellings[name][this.language];
  }

  get stipulation(): string {
    return stipulation.exec(this.lines[this.stipulationLine] ?? "")?.[0] ?? "";
  }

  set stipulation(words: string) {
    const line = this.lines[this.stipulationLine];
    if (line) this.lines[this.stipulationLine] = line.replace(stipulation, () => words);
    else this.add(`${this.word("stipulation")} ${words}`);
  }

  values(field: Field): string[] {
    return this.lines.flatMap((line) => patterns[field].exec(line)?.slice(1).join("").trim() ?? []);
  }

  /** Credits go before the stipulation, and the rest to the end. */
  setValues(field: Field, values: string[]): void {
    const keyword = field === "count" ? `${this.word("remark")} solutions:` : this.word(field);
    const old = this.lines.findIndex((line) => patterns[field].test(line));
    this.lines = this.lines.filter((line) => !patterns[field].test(line));
    const isCredit = field === "author" || field === "origin";
    const usual = isCredit && this.stipulationLine >= 0 ? this.stipulationLine : this.lines.length;
    this.lines.splice(old < 0 ? usual : old, 0, ...values.map((value) => `${keyword} ${value}`));
  }

  get hasPlay(): boolean {
    return this.lines.some((line) => play.test(line));
  }

  /** The printed solutions, and the cooks and the verdict that go with them. */
  dropPlay(): void {
    let isPlay = false;
    this.lines = this.lines.filter((line) => {
      isPlay = play.test(line) || (isPlay && moreMoves.test(line));
      return !isPlay;
    });
  }

  add(line: string): void {
    this.lines.push(line);
  }

  /** The whole text. Throws unless the solver reads it with no problem more or less, and `fits`. */
  finish(fits: (now: Description) => boolean = () => true): string {
    const text = `${[...this.before, ...this.lines, ...this.after].join("\n")}\n`;
    const now = this.solver.ask("describe", { ...this.subject, text });
    if (now.fixed && now.error) throw new Error(now.error.cause);
    if (now.titles.length !== this.description.titles.length || !fits(now))
      throw new Error("this has to be changed in the text");
    return text;
  }

  private get stipulationLine(): number {
    return this.lines.findIndex((line) => !prose.test(line) && stipulation.test(line));
  }
}
