// How far the long tests have come. They are too large for the storage of the problems.
import { createStore, del, delMany, get, getMany, keys, set } from "idb-keyval";

import type { Subject } from "../protocol.ts";

export interface Checkpoint {
  state: string;
  /** Of the search up to here. */
  seconds: number;
}

interface Stored extends Checkpoint {
  solver: string;
}

/** Of one problem or twin, for its different texts. */
const mostKept = 4;

const store = createStore("retroproof.2.checkpoints", "checkpoints");

/** A browser may refuse its database, and then a test begins anew. */
async function tried<Value>(use: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}

/** The checkpoint of one text of a problem or twin. It holds for one build of the solver. */
export class CheckpointSlot {
  private readonly prefix: string;
  private readonly key: string;

  constructor(id: string, subject: Subject) {
    this.prefix = `${id}/${String(subject.entry)}/`;
    this.key = this.prefix + subject.text;
  }

  async read(): Promise<Checkpoint | undefined> {
    await tried(() => this.makeRoom());
    const stored = await tried(() => get<Stored>(this.key, store));
    return stored?.solver === SOLVER_BUILD ? stored : undefined;
  }

  /** False if it is not kept. */
  async write(checkpoint: Checkpoint): Promise<boolean> {
    const stored: Stored = { ...checkpoint, solver: SOLVER_BUILD };
    return (await tried(() => set(this.key, stored, store).then(() => true))) ?? false;
  }

  /** Of the other texts, those with the most work behind them stay. */
  private async makeRoom(): Promise<void> {
    const all = await keys<string>(store);
    const others = all.filter((key) => key.startsWith(this.prefix) && key !== this.key);
    if (others.length < mostKept) return;
    const worth = (await getMany<Stored>(others, store)).map((stored) =>
      stored?.solver === SOLVER_BUILD ? stored.seconds : 0,
    );
    await del(others[worth.indexOf(Math.min(...worth))] ?? "", store);
  }

  clear(): Promise<void> {
    return tried(() => del(this.key, store));
  }
}

export function removeCheckpoints(id: string): Promise<void> {
  return tried(async () => {
    const own = (await keys<string>(store)).filter((key) => key.startsWith(`${id}/`));
    await delMany(own, store);
  });
}
