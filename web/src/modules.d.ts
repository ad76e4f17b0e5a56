// The parts that the page uses of modules which come without types.

declare module "solver-module" {
  export interface Runtime {
    _retroproof_ask(request: number, listener: number): number;
    removeRunDependency(name: string): void;
    _free(pointer: number): void;
    addFunction(callback: (pointer: number) => number, signature: "ii"): number;
    allocateUTF8(text: string): number;
    UTF8ToString(pointer: number): string;
  }
  export default function start(options: {
    /** The threads beside the first. */
    helpers: number;
    wasmMemory: WebAssembly.Memory;
    locateFile(name: string): string;
    instantiateWasm(
      this: Runtime,
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance, code: WebAssembly.Module) => void,
    ): object;
  }): Promise<Runtime>;
}

declare module "cm-chessboard" {
  export interface MoveInput {
    type: string;
    squareFrom: string;
    squareTo?: string | null;
    reason?: string;
  }
  export class Chessboard {
    constructor(element: HTMLElement, properties: object);
    setPosition(fen: string, animated: boolean): Promise<void>;
    enableMoveInput(handler: (input: MoveInput) => boolean): void;
    disableMoveInput(): void;
    cancelMoveInput(): void;
    isMoveInputEnabled(): boolean;
  }
}

/** A hash of solver.wasm, which the build fills in. */
declare const SOLVER_BUILD: string;
