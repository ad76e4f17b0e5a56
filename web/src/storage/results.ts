// The results of a problem's tests. Each holds for one exact text, and for no other.
import type { Subject } from "../protocol.ts";
import type { Conclusion } from "../solving/run.ts";
import type { Collection } from "./collection.ts";

export interface Result extends Conclusion {
  /** The build of the solver. */
  solver: string;
  /** A later test was cut short, and knew less. */
  isKept?: boolean;
}

/** By text, the latest last, and then by problem or twin. */
type ByText = Record<string, Record<number, Result> | undefined>;

/** Of so many versions of the text the results are stored. */
const mostTexts = 20;

/** A complete search beats all, then a fault, then the number of solutions. */
function knowledgeOf({ outcome }: Conclusion): number {
  if (!outcome) return -1;
  const { complete, verdict, count } = outcome.report;
  if (complete) return Infinity;
  return (verdict === "cooked" ? 2 : verdict === "short" ? 1 : 0) + count / (count + 1);
}

export class Results {
  /** By problem. They last for this visit even if the browser does not store them. */
  private readonly known = new Map<string, ByText>();

  constructor(private readonly collection: Collection) {}

  find(id: string, { text, entry }: Subject): Result | undefined {
    if (!this.known.has(id)) this.known.set(id, this.collection.results(id) as ByText);
    return this.known.get(id)?.[`:${text}`]?.[entry];
  }

  /** False if the browser does not store it. */
  add(id: string, { text, entry }: Subject, conclusion: Conclusion): boolean {
    const key = `:${text}`;
    const stored = this.collection.results(id) as ByText;
    const { [key]: own, ...others } = { ...this.known.get(id), ...stored };
    const entries = { ...this.known.get(id)?.[key], ...own };
    const old = entries[entry];
    const isKept = old?.solver === SOLVER_BUILD && knowledgeOf(old) > knowledgeOf(conclusion);
    entries[entry] = isKept ? { ...old, isKept } : { ...conclusion, solver: SOLVER_BUILD };
    const all = { ...others, [key]: entries };
    this.known.set(id, all);
    return this.collection.saveResults(
      id,
      Object.fromEntries(Object.entries(all).slice(-mostTexts)),
    );
  }
}
