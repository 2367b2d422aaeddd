// Runs the native program, which CROSSTOWN names, in a folder of its own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const program = resolve(process.env.CROSSTOWN || "build/crosstown");
export const folder = mkdtempSync(join(tmpdir(), "crosstown-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function crosstown(...words) {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** The bits of each sample, so that a comparison tells 0 from -0. */
export function nativeBits(scenario, ...flags) {
  crosstown("render", scenario, "--format", "float", "-o", "native.wav", ...flags);
  const wav = readFileSync(join(folder, "native.wav"));
  let at = 12;
  while (wav.toString("latin1", at, at + 4) !== "data") at += 8 + wav.readUInt32LE(at + 4);
  return new Uint32Array(new Uint8Array(wav.subarray(at + 8, at + 8 + wav.readUInt32LE(at + 4))).buffer);
}
