// The files that are loaded by address. Debian's ESLint cannot parse these forms, so they are apart.
export const startWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
export const workletAddress = () => new URL("./worklet.js", import.meta.url);
export const wasmAddress = () => new URL("./crosstown.wasm", import.meta.url);
