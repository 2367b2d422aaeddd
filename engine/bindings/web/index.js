// `Player` plays live in a page. `load` gives the engine itself, for node, a worker, or rendering ahead of time.
export { Engine, Library, load } from "./engine.js";
export { CrosstownError } from "./error.js";
export { Player } from "./player.js";

/** @typedef {import("./structs.js").Options} Options */
/** @typedef {import("./structs.js").Fields} Fields */
/** @typedef {import("./structs.js").Moment} Moment */
/** @typedef {import("./structs.js").Status} Status */
/** @typedef {import("./structs.js").Score} Score */
/** @typedef {import("./structs.js").Parameter} Parameter */
/** @typedef {import("./structs.js").Position} Position */
/** @typedef {import("./structs.js").Meter} Meter */
