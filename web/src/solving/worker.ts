// A Web Worker that does one job at a time. All its jobs have the same threads and memory.
import { causeOf, InputError, Solver } from "../solver.ts";
import type { JobMessage, WorkerMessage } from "./worker_pool.ts";
import { watch } from "./stop_signal.ts";

let solver: Solver | undefined;

function send(message: WorkerMessage): void {
  self.postMessage(message);
}

async function runJob({ code, op, job, signal }: JobMessage): Promise<void> {
  try {
    solver ??= await Solver.of(code, job);
    const listener = { onEvent: send, wantsStop: watch(signal) };
    send({ type: "done", answer: solver.ask(op, { ...job, threads: solver.threads }, listener) });
  } catch (error) {
    if (error instanceof InputError) send({ type: "refused", fault: error.fault });
    else send({ type: "lost", cause: causeOf(error) });
  }
}

self.onmessage = (event: MessageEvent<JobMessage>) => void runJob(event.data);
