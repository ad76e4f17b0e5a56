// The Web Workers, and what can become of a job that one of them is given.
import type { Fault, Operations, Search, SolverEvent } from "../protocol.ts";
import { newId } from "../storage/work.ts";
import { StopSignal } from "./stop_signal.ts";

export interface JobMessage {
  code: WebAssembly.Module;
  op: Search;
  job: Operations[Search][0];
  signal: string;
}

export type Ending<Name extends Search = Search> =
  | { type: "done"; answer: Operations[Name][1] }
  | { type: "refused"; fault: Fault }
  | { type: "lost"; cause: string };

export type WorkerMessage = SolverEvent | Ending;

export interface RunningJob<Name extends Search> {
  ending: Promise<Ending<Name>>;
  /** Asks for what is known. */
  stop(): void;
}

/** How long a worker has to answer once it is told to stop. */
const graceMs = 4000;
/** A worker never gives memory back, so only one whose job was this short is used again. */
const shortJobMs = 500;

interface Started {
  worker: Worker;
  /** Its further threads tell of a crash here. */
  crashes: BroadcastChannel;
  /** Its threads and memory. */
  shape: string;
}

function startWorker(shape: string): Started {
  const name = newId();
  const worker = new Worker("worker.js", { type: "module", name });
  return { worker, crashes: new BroadcastChannel(name), shape };
}

export class WorkerPool {
  private idle: Started | undefined;

  constructor(private readonly code: WebAssembly.Module) {}

  start<Name extends Search>(
    op: Name,
    job: Operations[Name][0],
    onEvent?: (event: SolverEvent) => void,
  ): RunningJob<Name> {
    const signal = new StopSignal();
    const began = performance.now();
    const shape = `${String(job.threads)} ${String(job.memory)}`;
    const started = this.idle?.shape === shape ? this.idle : startWorker(shape);
    const { worker, crashes } = started;
    if (started === this.idle) this.idle = undefined;
    const { promise: ending, resolve } = Promise.withResolvers<Ending<Name>>();
    let timer: number | undefined;
    let hasEnded = false;
    const end = (how: Ending<Name>): void => {
      hasEnded = true;
      clearTimeout(timer);
      signal.raise();
      worker.onmessage = worker.onerror = worker.onmessageerror = crashes.onmessage = null;
      const stays = how.type !== "lost" && performance.now() - began < shortJobMs;
      const spent = stays ? this.idle : started;
      spent?.worker.terminate();
      spent?.crashes.close();
      if (stays) this.idle = started;
      resolve(how);
    };
    const lose = (cause: string): void => {
      end({ type: "lost", cause });
    };
    worker.onmessage = ({ data }: MessageEvent<SolverEvent | Ending<Name>>) => {
      if (data.type === "done" || data.type === "refused" || data.type === "lost") end(data);
      else onEvent?.(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      lose(event.message || "it could not be started");
    };
    crashes.onmessage = ({ data }: MessageEvent<string>) => {
      lose(`one of its threads crashed (${data})`);
    };
    worker.onmessageerror = () => {
      lose("its answer could not be read");
    };
    worker.postMessage({ code: this.code, op, job, signal: signal.address } satisfies JobMessage);
    return {
      ending,
      stop() {
        if (hasEnded) return;
        signal.raise();
        timer ??= window.setTimeout(lose, graceMs, "it did not answer when told to stop");
      },
    };
  }
}
