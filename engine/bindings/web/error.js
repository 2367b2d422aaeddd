/** A fault in a scenario, a name or a value. Nothing has changed, and the music goes on. */
export class CrosstownError extends Error {
  /** @param {string} message @param {number} code One of the results of crosstown.h, such as -1 for bad input. */
  constructor(message, code) {
    super(message);
    this.name = "CrosstownError";
    this.code = code;
  }
}
