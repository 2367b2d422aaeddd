// The engine's thread. It answers the page's calls in order, and feeds the worklet between them.
import { load } from "./engine.js";
import { Feed } from "./feed.js";

const loading = load();
const slowCalls = ["edit", "changeScenario", "prepare"];
const questions = ["position", "score", "parameter", "takeMeters"];
/** @type {Feed} */
let feed;

/**
 * @param {import("./engine.js").Library} library
 * @param {[string, import("./player.js").PlayerOptions & {sampleRate: number}]} values
 * @param {MessagePort} port
 */
function open(library, [scenario, options], port) {
  const { sampleRate, latency = 0.25, watch = [] } = options;
  const start = performance.now();
  const warn = (/** @type {string} */ warning) => postMessage({ warning });
  const engine = library.create(scenario, { ...options, warn });
  for (const name of watch) engine.watch(name);
  feed = new Feed(engine, port, { sampleRate, latency, loadSeconds: (performance.now() - start) / 1000 });
  feed.fill(latency);
  return library.version;
}

/** @param {import("./engine.js").Library} library @param {MessageEvent} message */
function answer(library, { data: { method, values }, ports }) {
  if (method === "open") return open(library, values, ports[0]);
  if (method === "restart") return feed.restart();
  const subject = questions.includes(method) ? feed.follower : feed.engine;
  const call = () => Reflect.get(subject, method).apply(subject, values);
  return slowCalls.includes(method) ? feed.cover(call) : call();
}

onmessage = (message) => {
  const { id } = message.data;
  loading
    .then((library) => postMessage({ id, result: answer(library, message) }))
    .catch((fault) => postMessage({ id, fault: { message: fault.message, code: fault.code } }));
};
