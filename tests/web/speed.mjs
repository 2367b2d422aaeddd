// Times a minute of rush-hour here and natively, in CPU time that includes loading. It fails below ten times real time.
import { spawnSync } from "node:child_process";

import { load } from "../../build/wasm/index.js";
import { folder, program } from "./native.mjs";

const seconds = 60;

function nativeSeconds() {
  const script = `TIMEFORMAT='%U %S'; time "$0" render rush-hour --duration ${seconds} --threads 1 --format float` +
    " -o speed.wav &>/dev/null";
  const options = { cwd: folder, env: { ...process.env, LC_ALL: "C" }, encoding: "utf8" };
  const { status, stderr } = spawnSync("bash", ["--norc", "-c", script, program], options);
  const total = stderr.split(" ").reduce((sum, part) => sum + Number(part), 0);
  if (status !== 0 || !(total > 0)) throw new Error(`the native render failed: ${stderr}`);
  return total;
}

load().then((library) => {
  const engine = library.create("rush-hour", { simulate: true, set: [`duration=${seconds}`] });
  for (let done = 0; done < seconds * 48000; done += 1024) engine.render(1024);
  const { user, system } = process.cpuUsage();
  const speed = seconds / ((user + system) / 1e6);
  console.log(`rush-hour, in times real time: WebAssembly ${speed.toFixed(1)},`,
    `native ${(seconds / nativeSeconds()).toFixed(1)}`);
  process.exitCode = speed >= 10 ? 0 : 1;
});
