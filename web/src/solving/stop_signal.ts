// How the page stops a worker that is busy and so hears no message. Not every page may share
// memory with it. But a worker can see whether a blob's address still exists.

export class StopSignal {
  readonly address = URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));

  raise(): void {
    URL.revokeObjectURL(this.address);
  }
}

function exists(address: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const pauseMs = 250;

/** For a worker: has the signal been raised? It is cheap to ask often. */
export function watch(address: string): () => boolean {
  let due = performance.now() + pauseMs;
  return () => {
    if (performance.now() < due) return false;
    due = performance.now() + pauseMs;
    if (exists(address)) return false;
    // A browser that can read no blob would stop every search. There the page ends the worker.
    const control = new StopSignal();
    const works = exists(control.address);
    control.raise();
    return works;
  };
}
