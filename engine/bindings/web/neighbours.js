// Bundlers find the worker and the worklet by these very forms. Debian's ESLint cannot parse them, so they are apart.
export const startWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
export const workletAddress = () => new URL("./worklet.js", import.meta.url);
