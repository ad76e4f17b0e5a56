// One instance of the solver in WebAssembly. Its calls block.
import start, { type Runtime } from "solver-module";

import {
  type Fault,
  type Limits,
  type Operations,
  type SolverEvent,
  wellFormed,
} from "./protocol.ts";
import { yamlNodes } from "./text/yaml.ts";

/** Bad input. Any other error from the solver is a failure of its own. */
export class InputError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.cause);
  }
}

export interface Listener {
  onEvent(event: SolverEvent): void;
  wantsStop(): boolean;
}

type Reply<Answer> = { answer: Answer } | { error: Fault } | { failure: string };

/** Beside the tables there are stacks, and gaps between blocks. */
function memoryFor({ threads, memory }: Limits): WebAssembly.Memory {
  const pagesInMiB = 16;
  const maximum = pagesInMiB * Math.min(2048, 2 * memory + 256 + 16 * threads);
  // One thread may be late to see that another has made the memory grow. Pages that are not touched
  // cost nothing, so threads have all of it from the start.
  const initial = threads > 1 ? maximum : 32 * pagesInMiB;
  const wasmMemory = new WebAssembly.Memory({ initial, maximum, shared: true });
  // A page that may not share its memory lacks this name, which Emscripten uses.
  if (!crossOriginIsolated)
    Object.assign(globalThis, { SharedArrayBuffer: wasmMemory.buffer.constructor });
  return wasmMemory;
}

export class Solver {
  private listener: Listener | undefined;
  private readonly callback: number;

  private constructor(
    private readonly runtime: Runtime,
    readonly threads: number,
  ) {
    this.callback = runtime.addFunction((pointer) => {
      if (pointer === 0) return this.listener?.wantsStop() ? runtime.allocateUTF8("stop") : 0;
      const event = JSON.parse(runtime.UTF8ToString(pointer)) as
        SolverEvent | { type: "yaml"; text: string };
      if (event.type === "yaml") return runtime.allocateUTF8(yamlNodes(event.text));
      this.listener?.onEvent(event);
      return 0;
    }, "ii");
  }

  /** It has one thread where the browser allows no more, or lacks the memory for them. */
  static async of(code: WebAssembly.Module, limits: Limits): Promise<Solver> {
    const alone = { ...limits, threads: 1 };
    if (limits.threads > 1 && !crossOriginIsolated) return Solver.of(code, alone);
    let wasmMemory: WebAssembly.Memory;
    try {
      wasmMemory = memoryFor(limits);
    } catch (error) {
      if (limits.threads > 1) return Solver.of(code, alone);
      throw error;
    }
    const runtime = await new Promise<Runtime>((resolve, reject) => {
      start({
        helpers: limits.threads - 1,
        wasmMemory,
        locateFile: (name) => (name.endsWith(".js") ? `thread.js?${self.name}` : name),
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(code, imports)
            .then((instance) => {
              receive(instance, code);
              // Emscripten waits for the last helper to load, even where there is none.
              if (limits.threads === 1) this.removeRunDependency("wasm-instantiate");
            })
            .catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
    return new Solver(runtime, limits.threads);
  }

  ask<Name extends keyof Operations>(
    op: Name,
    request: Operations[Name][0],
    listener?: Listener,
  ): Operations[Name][1] {
    const { runtime } = this;
    const question = runtime.allocateUTF8(JSON.stringify({ ...request, op }, wellFormed));
    this.listener = listener;
    const text = runtime.UTF8ToString(runtime._retroproof_ask(question, this.callback));
    runtime._free(question);
    const reply = JSON.parse(text) as Reply<Operations[Name][1]>;
    if ("error" in reply) throw new InputError(reply.error);
    if ("failure" in reply) throw new Error(reply.failure);
    return reply.answer;
  }
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
