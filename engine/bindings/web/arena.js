/** Copies of JavaScript's values in the module's memory, which are freed together. */
export class Arena {
  /** @param {import("./crosstown.js").Module} module */
  constructor(module) {
    this.module = module;
    /** @private @type {number[]} */
    this.addresses = [];
  }

  /** @param {number} size */
  zeros(size) {
    const address = size < 2 ** 31 ? this.module._malloc(size) : 0;
    if (!address) throw new RangeError(`there is no memory for ${size} bytes`);
    this.addresses.push(address);
    this.module.HEAPU8.fill(0, address, address + size);
    return address;
  }

  /**
   * A zero follows them.
   * @param {Uint8Array} bytes
   */
  bytes(bytes) {
    const address = this.zeros(bytes.length + 1);
    this.module.HEAPU8.set(bytes, address);
    return address;
  }

  /** @param {string} text */
  text(text) {
    // C would silently lose the rest.
    if (typeof text !== "string" || text.includes("\0")) throw new TypeError("expected text with no NUL in it");
    return this.bytes(bytesOf(text));
  }

  /** @param {number[]} words Of 32 bits each. */
  words(words) {
    return this.bytes(new Uint8Array(Uint32Array.from(words).buffer));
  }

  /**
   * Memory moves as it grows, so a view lasts only until the next allocation or call.
   * @param {number} address
   */
  view(address) {
    return new DataView(this.module.HEAPU8.buffer, address);
  }

  free() {
    for (const address of this.addresses.splice(0)) this.module._free(address);
  }
}

/** @param {string | Uint8Array | ArrayBuffer} content */
export function bytesOf(content) {
  return typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
}
