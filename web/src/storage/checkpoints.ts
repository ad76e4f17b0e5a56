// How far the long tests have come. They are too large for the storage of the problems.
import { createStore, del, delMany, get, keys, set } from "idb-keyval";

import type { Subject } from "../protocol.ts";

export interface Checkpoint {
  state: string;
  /** Of the search up to here. */
  seconds: number;
}

interface Stored extends Checkpoint {
  text: string;
  solver: string;
}

const store = createStore("retroproof.2.checkpoints", "checkpoints");

/** A browser may refuse its database, and then a test begins anew. */
async function tried<Value>(use: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await use();
  } catch {
    return undefined;
  }
}

/** The one checkpoint of a problem or twin. It holds for one text, and one build of the solver. */
export class CheckpointSlot {
  private readonly key: string;

  constructor(
    id: string,
    private readonly subject: Subject,
  ) {
    this.key = `${id}/${String(subject.entry)}`;
  }

  async read(): Promise<Checkpoint | undefined> {
    const stored = await tried(() => get<Stored>(this.key, store));
    return stored?.text === this.subject.text && stored.solver === SOLVER_BUILD
      ? stored
      : undefined;
  }

  /** False if it is not kept. */
  async write(checkpoint: Checkpoint): Promise<boolean> {
    const stored: Stored = { ...checkpoint, text: this.subject.text, solver: SOLVER_BUILD };
    return (await tried(() => set(this.key, stored, store).then(() => true))) ?? false;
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
