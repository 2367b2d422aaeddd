// What bundlers take in place of neighbours.js, by the `browser` field of package.json. They find the files by these
// very forms. Each begins with the package's name, since Vite's dev server moves this code into another folder.
export const startWorker = () => new Worker(new URL("crosstown/worker.js", import.meta.url), { type: "module" });
export const workletAddress = () => new URL("crosstown/worklet.js", import.meta.url);
export const wasmAddress = () => new URL("crosstown/crosstown.wasm", import.meta.url);
