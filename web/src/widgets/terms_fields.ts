// The fields for the credits, the stipulation and the number of solutions. Each rewrites its line.
import type { OpenProblem } from "../open_problem.ts";
import { box, byId, onClick } from "../dom.ts";
import type { Description } from "../protocol.ts";
import { Opening } from "../text/opening.ts";

/** What stands before the length, its name, and whether there are half moves. */
const kinds: [string, string, boolean][] = [
  ["dia", "Proof game", true],
  ["a=>b", "From position A to B", true],
  ["ser-dia", "Series proof game", false],
  ["-", "Retractor", false],
  ["#", "Mate", false],
  ["h#", "Helpmate", true],
  ["s#", "Selfmate", false],
  ["hs#", "Helpselfmate", true],
  ["r#", "Reflexmate", false],
  ["=", "Stalemate", false],
  ["h=", "Helpstalemate", true],
  ["ser-#", "Series mate", false],
  ["ser-h#", "Series helpmate", false],
  ["ser-s#", "Series selfmate", false],
];

const parts = /^(exact-)?(\D*?)\s*(\d+(?:[.,]\d)?)\s*(?:&\s*(.*))?$/i;

export class TermsFields {
  private readonly kind = byId("kind", HTMLSelectElement);
  private readonly retractor = byId("retractor", HTMLSelectElement);
  private readonly length = byId("length", HTMLInputElement);
  private readonly exact = byId("exact", HTMLInputElement);
  private readonly aim = byId("aim", HTMLInputElement);
  private readonly count = byId("count", HTMLInputElement);
  private readonly authors = byId("authors", HTMLInputElement);
  private readonly source = byId("source", HTMLInputElement);

  constructor(private readonly problem: OpenProblem) {
    const { kind, retractor, length, exact, aim, count, authors, source } = this;
    const list = (value: string): string[] => (value.trim() ? [value.trim()] : []);
    for (const field of [kind, length, exact, aim])
      this.follow(field, (opening) => {
        if (field === kind) aim.value = "";
        opening.stipulation = this.stipulation();
        if (kind.value !== "-") opening.setValues("retractor", []);
        else if (field === kind) opening.setValues("retractor", ["Proca"]);
      });
    this.follow(retractor, (opening) => {
      opening.setValues("retractor", list(retractor.value));
    });
    this.follow(count, (opening) => {
      opening.setValues("count", count.value === "1" ? [] : list(count.value));
    });
    this.follow(authors, (opening) => {
      opening.setValues("author", authors.value.split(";").flatMap(list));
    });
    this.follow(source, (opening) => {
      opening.setValues("origin", [...list(source.value), ...opening.values("origin").slice(1)]);
    });
    onClick("drop-play", () => {
      this.revise((opening) => {
        opening.dropPlay();
      });
    });
    problem.onChange(() => {
      this.draw();
    });
    this.draw();
  }

  private opening(): Opening {
    const { solver, subject, description } = this.problem.draft;
    return new Opening(solver, subject, description);
  }

  private follow(field: HTMLElement, change: (opening: Opening) => void): void {
    field.addEventListener("change", () => {
      this.revise(change);
    });
  }

  private revise(change: (opening: Opening) => void): void {
    const { board } = this.problem.draft.description;
    const fits = ({ terms, board: now }: Description): boolean =>
      now === board && (!terms || terms.intendedCount === Number(this.count.value || 1));
    const isDone = this.problem.revise(() => {
      const opening = this.opening();
      change(opening);
      return opening.finish(fits);
    });
    if (!isDone) this.draw();
  }

  private stipulation(): string {
    const kind = this.kind.value || "dia";
    const hasHalves = kinds.find(([word]) => word === kind)?.[2] ?? true;
    const moves = hasHalves ? Number(this.length.value || 4) : Math.ceil(Number(this.length.value));
    const length =
      kind === "dia" || kind === "a=>b" ? String(moves).replace(/^\d+$/, "$&.0") : String(moves);
    const aim = this.aim.value.trim() || (kind === "-" ? "#1" : "");
    const exact = this.exact.checked && kind !== "-" ? "exact-" : "";
    return `${exact}${kind}${length}${aim && ` & ${aim}`}`;
  }

  private draw(): void {
    const { fixed, terms, error, intended } = this.problem.draft.description;
    const opening = fixed ? undefined : this.opening();
    byId("terms", HTMLFieldSetElement).disabled = !opening;
    // A twin has these from its first position.
    for (const field of [this.authors, this.source, this.count, this.retractor])
      field.disabled = this.problem.draft.isTwin;
    const written = parts.exec(opening?.stipulation ?? "") ?? [];
    const aim = written[4] ?? "";
    let [, exact, kind = "", length = ""] = written;
    kind = kind.toLowerCase();
    if (terms?.isGame && kind !== "a=>b")
      [exact, kind, length] = [terms.exact ? "exact-" : "", "dia", String(terms.plies / 2)];
    // The board cannot set up position A, so that kind is offered only where the text has it.
    const offered = kinds.filter(([word]) => word !== "a=>b" || word === kind);
    this.kind.replaceChildren(...offered.map(([word, name]) => new Option(name, word)));
    if (!kinds.some(([word]) => word === kind)) this.kind.add(new Option(kind || "…", kind));
    this.kind.value = kind;
    this.length.value = length.replace(",", ".");
    this.length.step = this.length.min = kinds.find(([word]) => word === kind)?.[2] ? "0.5" : "1";
    this.exact.checked = Boolean(exact);
    this.aim.value = aim;
    this.count.value = String(terms?.intendedCount ?? opening?.values("count").at(-1) ?? 1);
    this.authors.value = opening?.values("author").join("; ") ?? "";
    this.source.value = opening?.values("origin")[0] ?? "";
    const type = opening?.values("retractor")[0]?.toLowerCase().replace("ø", "o").slice(0, 3);
    const types = [...this.retractor.options].map(({ value }) => value.toLowerCase().slice(0, 3));
    this.retractor.selectedIndex = Math.max(types.indexOf(type ?? ""), 0);
    box("exact-field").hidden = kind === "-";
    box("retractor-field").hidden = kind !== "-";
    box("aim-field").hidden = kind !== "-" && aim === "";
    const misses = terms?.isGame && intended?.some(({ plies }) => plies.length !== terms.plies);
    box("drop-play").hidden = !(terms && (error ?? misses) && opening?.hasPlay);
  }
}
