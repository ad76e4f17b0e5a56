// The list of the user's problems, the history of the open one, and files.
import type { OpenProblem } from "../open_problem.ts";
import { box, button, byId, download, make, notify, onClick, refill } from "../dom.ts";
import { causeOf } from "../solver.ts";
import { removeCheckpoints } from "../storage/checkpoints.ts";
import { decode, joinWorks, splitWorks } from "../storage/files.ts";
import { changedAt, nameOf, newWork, textOf, type Work } from "../storage/work.ts";

/** The solver reads no more. */
const mostBytes = 8 << 20;

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

function saveAlone(work: Work): void {
  const name = nameOf(work);
  const ending = /\.(txt|inp|olv|pgn|json)$/i.test(name) ? "" : ".txt";
  download(name + ending, "application/octet-stream", textOf(work));
}

export class CollectionPanel {
  private readonly panel = byId("collection", HTMLDetailsElement);
  private readonly name = byId("name", HTMLInputElement);
  private readonly history = byId("history", HTMLSelectElement);

  constructor(private readonly problem: OpenProblem) {
    const { name, history } = this;
    const file = byId("file", HTMLInputElement);
    onClick("open-file", file.click.bind(file));
    file.addEventListener("change", () => {
      void this.open([...(file.files ?? [])]);
      file.value = "";
    });
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") void this.open([...event.dataTransfer.files]);
      });
    onClick("save-one", () => {
      saveAlone(problem.work);
    });
    onClick("save-all", this.saveAll.bind(this));
    onClick("save-olive", this.saveOlive.bind(this));
    name.addEventListener("change", () => {
      problem.work.name = name.value.trim();
      problem.save();
    });
    history.addEventListener("change", () => {
      if (!problem.go({ current: Number(history.value) })) this.draw();
    });
    const draw = this.draw.bind(this);
    this.panel.addEventListener("toggle", draw);
    addEventListener("storage", draw);
    problem.onChange(draw);
  }

  private async open(files: File[]): Promise<void> {
    const { problem } = this;
    const works: Work[] = [];
    const refused: string[] = [];
    for (const file of files) {
      const text = file.size > mostBytes ? "" : decode(new Uint8Array(await file.arrayBuffer()));
      if (text.trim() === "" || text.includes("\0")) refused.push(file.name);
      else works.push(...splitWorks(text, file.name));
    }
    const known = problem.collection.all();
    const opened = works.map((work) => known.find((one) => textOf(one) === textOf(work)) ?? work);
    for (const work of opened.slice(1))
      if (problem.collection.save(work) === "refused") refused.push(nameOf(work));
    if (opened[0] && problem.switchTo(opened[0])) problem.save();
    if (refused.length > 0) notify(`Not opened, as too large or no text: ${refused.join(", ")}.`);
    this.panel.open ||= opened.length > 1;
  }

  private get works(): Work[] {
    const { collection, work: open } = this.problem;
    return [open, ...collection.all().filter(({ id }) => id !== open.id)];
  }

  private saveOlive(): void {
    const documents: string[] = [];
    const refused: string[] = [];
    for (const work of this.works) {
      try {
        const request = { text: textOf(work), entry: 0, form: "olive", name: work.name } as const;
        documents.push(this.problem.solver.ask("convert", request).text);
      } catch (error) {
        refused.push(`"${nameOf(work)}" (${causeOf(error)})`);
      }
    }
    if (documents.length > 0) download("problems.olv", "application/yaml", documents.join(""));
    notify(refused.length > 0 ? `Not in the Olive file: ${refused.join(", ")}.` : "");
  }

  /** A file is in one form, so a problem that is not in Popeye's language gets its own. */
  private saveAll(): void {
    const all = this.works;
    const joined = all.filter((work) => !this.problem.read({ text: textOf(work), entry: 0 }).fixed);
    if (joined.length > 0) download("problems.txt", "text/plain", joinWorks(joined));
    for (const work of all) if (!joined.includes(work)) saveAlone(work);
  }

  private remove(work: Work): void {
    const { problem } = this;
    if (!confirm(`Delete "${nameOf(work)}", with its history and results?`)) return;
    const next = problem.collection.all().find(({ id }) => id !== work.id);
    if (work.id === problem.work.id && !problem.switchTo(next ?? newWork(""))) return;
    problem.collection.remove(work.id);
    void removeCheckpoints(work.id);
    this.draw();
  }

  private draw(): void {
    if (!this.panel.open) return;
    const { problem } = this;
    const rows = problem.collection.all().map((work) => {
      const open = button("link", () => problem.switchTo(work), nameOf(work));
      open.ariaCurrent = String(work.id === problem.work.id);
      const remove = button("link", this.remove.bind(this, work), "×");
      remove.ariaLabel = `Delete ${nameOf(work)}`;
      return make("li", "", open, make("small", "", clock.format(changedAt(work))), remove);
    });
    refill(box("problem-list"), rows);
    const { name, title, versions, current } = problem.work;
    if (document.activeElement !== this.name) this.name.value = name;
    this.name.placeholder = title;
    const options = versions.map(({ text, parent, time }, index) => {
      const old = new Set(versions[parent]?.text.split("\n"));
      const change = text.split("\n").find((line) => !old.has(line)) ?? "lines removed";
      const label = `${String(index + 1)}. ${clock.format(time)}: ${change.slice(0, 60)}`;
      return new Option(label, String(index), false, index === current);
    });
    this.history.replaceChildren(...options.reverse());
  }
}
