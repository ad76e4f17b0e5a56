// The problem that is open. Its text is the one source of truth, and all else is read from it.
import { box, notify } from "./dom.ts";
import type { Change, Description, Subject, Twin } from "./protocol.ts";
import { causeOf, type Solver } from "./solver.ts";
import type { Collection } from "./storage/collection.ts";
import { nameOf, newWork, textOf, type Work } from "./storage/work.ts";
import { withTwin } from "./text/twins.ts";

/** What the controls change: the text itself, or a twin that is written out as a whole problem. */
export interface Draft {
  solver: Solver;
  subject: Subject;
  description: Description;
  isTwin: boolean;
}

/** Typing is undone as one step, up to a pause of this length. */
const pauseMs = 5000;

export function titleOf({ headings, stipulation, conditions = [] }: Description): string {
  return [headings[0], stipulation, ...conditions].filter(Boolean).join(" · ").slice(0, 100);
}

export class OpenProblem {
  description: Description;
  draft: Draft;
  /** The next change makes a further twin. */
  beginsTwin = false;
  /** While a test runs, the problem stays as it is. */
  isLocked = false;
  private readonly listeners: (() => void)[] = [];
  private typedAt = -Infinity;
  /** The problem that a paste took the place of. Undo goes back to it. */
  private replaced: Work | undefined;

  constructor(
    readonly solver: Solver,
    readonly collection: Collection,
    public work: Work,
  ) {
    this.description = this.describe();
    this.draft = this.drafted();
    collection.noteOpen(work, collection.find(work.id) !== undefined);
  }

  get subject(): Subject {
    return { text: textOf(this.work), entry: this.work.entry };
  }

  get twin(): Twin | undefined {
    return this.description.twins.find(({ entry }) => entry === this.work.entry);
  }

  get canUndo(): boolean {
    return this.parent >= 0 || this.replaced !== undefined;
  }

  get canRedo(): boolean {
    return this.child >= 0;
  }

  read(subject: Subject): Description {
    try {
      return this.solver.ask("describe", subject);
    } catch (failure) {
      const cause = `the text could not be read: ${causeOf(failure)}`;
      const error = { cause, line: 0, column: 0 };
      return { titles: [], entry: 0, headings: [], twins: [], fixed: cause, error };
    }
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Opens another problem. False if this one is locked. */
  switchTo(work: Work): boolean {
    if (!this.mayChange()) return false;
    if (!box("unsaved").hidden && !confirm("This problem is not saved. Leave it?")) return false;
    box("unsaved").hidden = true;
    this.work = work;
    this.replaced = undefined;
    this.show(false);
    return true;
  }

  /** Opens the problem with this text, or a new one. Unless `keep`, it is stored only once used. */
  start({ text, entry }: Subject, keep: boolean): boolean {
    const known = this.collection.all().find((work) => textOf(work) === text);
    if (!this.switchTo(Object.assign(known ?? newWork(text), { entry }))) return false;
    if (keep) this.save();
    return true;
  }

  /** A text that takes the place of the whole one is a new problem. */
  replace(text: string): void {
    const old = this.work;
    const isStored = this.collection.find(old.id) !== undefined;
    this.work = newWork(text);
    this.replaced = old;
    this.show(text.trim() !== "");
    this.typedAt = performance.now();
    if (isStored) notify(`This is a new problem. "${nameOf(old)}" stays in My problems.`);
  }

  type(text: string, isKey: boolean): void {
    const version = this.work.versions[this.work.current];
    const goesOn = isKey && performance.now() - this.typedAt < pauseMs;
    if (version && (goesOn || (version.text === "" && this.work.versions.length === 1)))
      version.text = text;
    else this.addVersion(text);
    this.show(true);
    if (isKey) this.typedAt = performance.now();
  }

  /** Makes a new version of the text. False if it is locked. */
  change(text: string): boolean {
    if (!this.mayChange()) return false;
    if (text !== this.subject.text) this.addVersion(text);
    this.show(true);
    return true;
  }

  edit(change: Change): void {
    this.revise(() => this.solver.ask("edit", { ...this.draft.subject, change }));
  }

  /** `revised` gives the new text of the draft, or throws why there is none. */
  revise(revised: () => string): boolean {
    return this.rewrite(() =>
      this.draft.isTwin ? withTwin(this, revised()) : [revised(), this.work.entry],
    );
  }

  /** The same for the whole text, with the entry to go to. That may be new, or another `removed`. */
  rewrite(rewritten: () => [string, number], removed?: number): boolean {
    try {
      if (!this.mayChange()) return false;
      const [text, entry] = rewritten();
      const added = this.read({ text, entry }).titles.length - this.description.titles.length;
      const games = Object.entries(this.work.games).filter(([at]) => Number(at) !== removed);
      this.work.games = Object.fromEntries(
        games.map(([at, game]) => [
          Number(at) + (Number(at) < (removed ?? entry) ? 0 : added),
          game,
        ]),
      );
      this.work.entry = entry;
      return this.change(text);
    } catch (error) {
      notify(`Nothing was changed: ${causeOf(error)}.`);
      return false;
    }
  }

  /** Goes to another version, or to another problem or twin of the text. */
  go(place: { current: number } | { entry: number }): boolean {
    if (!this.mayChange()) return false;
    Object.assign(this.work, place);
    this.show(this.collection.find(this.work.id) !== undefined);
    return true;
  }

  /** A twin starts from the first position. */
  beginTwin(begins: boolean): void {
    if (!this.mayChange()) return;
    this.work.entry = this.description.twins[0]?.entry ?? 0;
    this.show(false, begins);
  }

  undo(): void {
    if (this.parent >= 0) this.go({ current: this.parent });
    else if (this.replaced) this.switchTo(this.replaced);
  }

  redo(): void {
    if (this.canRedo) this.go({ current: this.child });
  }

  save(): void {
    const saving = this.collection.save(this.work);
    this.collection.noteOpen(this.work, saving !== "refused");
    box("unsaved").hidden = saving !== "refused";
    if (saving === "copied")
      notify("Another tab has changed this problem, so this tab goes on with a copy of it.");
    if (saving === "crowded")
      notify("The browser's storage is full, so the results of other problems had to make room.");
    dispatchEvent(new Event("storage"));
  }

  private get parent(): number {
    return this.work.versions[this.work.current]?.parent ?? -1;
  }

  private get child(): number {
    return this.work.versions.findLastIndex(({ parent }) => parent === this.work.current);
  }

  private mayChange(): boolean {
    if (this.isLocked) notify("Stop the test before you change the problem.");
    return !this.isLocked;
  }

  private addVersion(text: string): void {
    const { work } = this;
    work.current = work.versions.push({ text, parent: work.current, time: Date.now() }) - 1;
  }

  private show(keep: boolean, beginsTwin = false): void {
    this.typedAt = -Infinity;
    notify("");
    this.beginsTwin = beginsTwin;
    this.description = this.describe();
    this.draft = this.drafted();
    if (keep) this.save();
    else this.collection.noteOpen(this.work, this.collection.find(this.work.id) !== undefined);
    for (const listener of this.listeners) listener();
  }

  private drafted(): Draft {
    const { solver, subject, description } = this;
    const own = { solver, subject, description, isTwin: false };
    if (!description.isPopeye || !(this.beginsTwin || this.twin?.change)) return own;
    try {
      const alone = solver.ask("convert", { ...subject, form: "bare" });
      return { solver, subject: alone, description: this.read(alone), isTwin: true };
    } catch (error) {
      return { ...own, description: { ...description, fixed: causeOf(error) } };
    }
  }

  private describe(): Description {
    const description = this.read(this.subject);
    this.work.entry = description.entry;
    this.work.title = titleOf(description) || this.work.title;
    return description;
  }
}
