// The module that Emscripten makes. Its C functions take and give addresses and numbers.
export interface Module {
  [name: `_${string}`]: (...values: number[]) => number;
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  addFunction(callback: (...values: number[]) => number | void, signature: string): number;
  removeFunction(address: number): void;
}
export default function instantiate(settings: { locateFile(): string; wasmBinary?: Uint8Array }): Promise<Module>;
