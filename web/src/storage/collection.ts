// The problems in the browser's storage. Each has a key of its own, and so have its results, so
// tabs that work on different problems never write to the same place.
import type { Subject } from "../protocol.ts";
import type { Preferences } from "../solving/run.ts";
import { changedAt, newId, newWork, pack, textOf, unpack, type Work } from "./work.ts";

const problemKey = "retroproof.2.problem.";
const resultsKey = "retroproof.2.results.";
const preferencesKey = "retroproof.2.preferences";
const openKey = "retroproof.2.open";
const testKey = "retroproof.2.test";
const version1Key = "retroproof.work.1";

type Area = "localStorage" | "sessionStorage";

// A browser may forbid all storage, and then even its name throws.
function read(key: string, area: Area = "localStorage"): string | null {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, value: string, area: Area = "localStorage"): boolean {
  try {
    window[area].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

function keysOf(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

function fieldsOf(record: string | null): Record<string, unknown> {
  try {
    return { ...(JSON.parse(record ?? "") as object) };
  } catch {
    return {};
  }
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** `copied`: another tab had changed the problem. `crowded`: results of others had to go. */
export type Saving = "saved" | "copied" | "crowded" | "refused";

export class Collection {
  /** The record from which each work was read, or to which it was last written. */
  private readonly records = new WeakMap<Work, string>();

  /** The latest first. */
  all(): Work[] {
    return keysOf(problemKey)
      .flatMap((key) => this.find(key.slice(problemKey.length)) ?? [])
      .sort((one, other) => changedAt(other) - changedAt(one));
  }

  find(id: string): Work | undefined {
    const record = read(problemKey + id);
    const work = unpack(record);
    if (work && record) this.records.set(work, record);
    return work;
  }

  save(work: Work): Saving {
    let saving: Saving = "saved";
    const stored = read(problemKey + work.id);
    if (stored !== null && stored !== this.records.get(work)) {
      const results = this.results(work.id);
      work.id = newId();
      work.name = `${work.name || work.title} (copy)`;
      this.saveResults(work.id, results);
      saving = "copied";
    }
    const record = pack(work);
    // Results can be worked out again, and a problem cannot.
    const spare = keysOf(resultsKey).filter((key) => key !== resultsKey + work.id);
    const room = spare.reduce((sum, key) => sum + (read(key)?.length ?? 0), 0);
    while (!write(problemKey + work.id, record)) {
      const key = record.length - (stored?.length ?? 0) <= room && spare.pop();
      if (!key) return "refused";
      localStorage.removeItem(key);
      saving = "crowded";
    }
    this.records.set(work, record);
    return saving;
  }

  remove(id: string): void {
    for (const key of [...keysOf(problemKey + id), ...keysOf(resultsKey + id)])
      if (key.endsWith(`.${id}`)) localStorage.removeItem(key);
  }

  results(id: string): Record<string, unknown> {
    return fieldsOf(read(resultsKey + id));
  }

  saveResults(id: string, results: Record<string, unknown>): boolean {
    return write(resultsKey + id, JSON.stringify(results));
  }

  get preferences(): Partial<Preferences> {
    return fieldsOf(read(preferencesKey));
  }

  set preferences(preferences: Partial<Preferences>) {
    write(preferencesKey, JSON.stringify(preferences));
  }

  /** An example that is only looked at is not in the collection, so its text is noted too. */
  noteOpen(work: Work, isSaved: boolean): void {
    const draft: Partial<Subject> = isSaved ? {} : { text: textOf(work), entry: work.entry };
    for (const area of ["sessionStorage", "localStorage"] as const)
      write(openKey, JSON.stringify({ id: work.id, ...draft }), area);
  }

  /** The entries of the text that this tab has still to test. */
  noteTest(text: string, entries: number[]): void {
    write(testKey, JSON.stringify({ text, entries }), "sessionStorage");
  }

  takeTest(text: string): number[] {
    const noted = fieldsOf(read(testKey, "sessionStorage"));
    write(testKey, "", "sessionStorage");
    return noted.text === text && Array.isArray(noted.entries) ? noted.entries.map(Number) : [];
  }

  /** What this tab had open, or for a new tab what was opened last. */
  resume(): Work | undefined {
    const [last, own] = [this.migrate("localStorage"), this.migrate("sessionStorage")];
    if (own ?? last) return own ?? last;
    const { id, text, entry } = fieldsOf(read(openKey, "sessionStorage") ?? read(openKey));
    if (typeof text === "string") return newWork(text, Number(entry) || 0);
    return this.find(String(id)) ?? this.all()[0];
  }

  /** Version 1 kept one text, with those for Undo and Redo, for each tab and for the last one. */
  private migrate(area: Area): Work | undefined {
    const old = fieldsOf(read(version1Key, area));
    if (typeof old.text !== "string") return undefined;
    const [history, moves] = [texts(old.history), texts(old.moves)];
    const array = typeof old.array === "string" ? old.array : "";
    const work: Work = {
      ...newWork("", Number(old.entry) || 0),
      title: "From the earlier page",
      versions: [...history, old.text, ...texts(old.undone).reverse()].map((text, index) => ({
        text,
        parent: index - 1,
        time: Date.now(),
      })),
      current: history.length,
      array,
    };
    if (moves.length > 0) {
      work.games[work.entry] = { moves, at: moves.length };
      work.lines.push({ moves, array });
    }
    const essence = ({ versions, current, lines }: Work): string =>
      JSON.stringify([versions.map(({ text }) => text), current, lines]);
    const same = this.all().find((other) => essence(other) === essence(work));
    if (typeof old.preferences === "object") this.preferences = { ...old.preferences };
    if (same ?? this.save(work) !== "refused") window[area].removeItem(version1Key);
    return same ?? work;
  }
}
