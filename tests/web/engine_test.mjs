import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { load } from "../../build/wasm/index.js";
import { outlineOf, withBuiltInFiles } from "../../build/wasm/playground/outline.js";
import { crosstown, folder, nativeBits } from "./native.mjs";

const loading = load();
const second = 48000;
const names = crosstown("list").trim().split("\n").map((line) => line.split(" ")[0]);

async function started(t, scenario, options) {
  const engine = (await loading).create(scenario, { simulate: true, ...options });
  t.after(() => engine.destroy());
  return engine;
}

function assertRenders(engine, bits, block = 4093) {
  assert.ok(bits.some((sample) => sample << 1), "the native render is silent");
  for (let done = 0; done < bits.length; done += 2 * block) {
    const ours = new Uint32Array(engine.render(Math.min(block, (bits.length - done) / 2)).buffer);
    const at = ours.findIndex((sample, index) => sample !== bits[done + index]);
    assert.equal(at, -1, `frame ${(done + at) >> 1} differs`);
  }
}

function firstDifference(one, other) {
  return one.findIndex((sample, index) => sample !== other[index]) >> 1;
}

test("it has the native program's built-ins", async () => {
  assert.deepEqual(Object.keys((await loading).builtIns()), names);
});

for (const name of names) {
  test(`${name} has the native samples`, async (t) => {
    assertRenders(await started(t, name, { set: ["duration=20"] }), nativeBits(name, "--duration", "20"));
  });
}

test("so has a seed of 64 bits, at another rate and block size", async (t) => {
  const seed = 2n ** 64n - 3n;
  assertRenders(await started(t, "tokyo", { seed, sampleRate: 44100, set: ["duration=4"] }),
    nativeBits("tokyo", "--duration", "4", "--seed", `${seed}`, "--sample-rate", "44100"), 127);
});

test("so has a scenario with a recording, from its files and from a pack", async (t) => {
  crosstown("audition", "marimba", "-o", "note.wav");
  const source = "base: rio\nsounds: {marimba: {file: note.wav, root: C4}}\nmusic: {pads: {sound: marimba}}\n";
  writeFileSync(join(folder, "own.yaml"), source);
  const bits = nativeBits("own.yaml", "--duration", "4");
  const set = ["duration=4"];
  const files = { "note.wav": readFileSync(join(folder, "note.wav")) };
  assertRenders(await started(t, "own.yaml", { source, files, set }), bits);
  crosstown("pack", "own.yaml", "-o", "own.crosstown");
  const pack = readFileSync(join(folder, "own.crosstown"));
  assertRenders(await started(t, "own.crosstown", { source: pack, set }), bits);
});

test("so have clips in WAV and in FLAC at another rate, and lossy ones come close", async (t) => {
  crosstown("render", "quest", "--to", "5", "-o", "a.wav");
  const play = async (name) => {
    const source = `city: false\nmusic: {tempo: 120}\nlayers: {a: {clip: a.wav}, b: {clip: ${name}}}\nduration: 9\n`;
    const rate = name.endsWith("opus") ? "48000" : "44100";
    crosstown("render", "rio", "--duration", "9", "--to", "5", "--sample-rate", rate, "-o", name);
    writeFileSync(join(folder, "own.yaml"), source);
    crosstown("pack", "own.yaml", "-o", "own.crosstown");
    return started(t, "own.crosstown", { source: readFileSync(join(folder, "own.crosstown")) });
  };
  assertRenders(await play("b.flac"), nativeBits("own.yaml"));
  for (const name of ["b.ogg", "b.opus", "b.mp3"]) {
    const ours = (await play(name)).render(9 * second);
    const native = new Float32Array(nativeBits("own.yaml").buffer);
    const worst = ours.reduce((most, sample, index) => Math.max(most, Math.abs(sample - native[index])), 0);
    assert.ok(worst < 1e-4, `${name} is out by ${worst}`);
  }
});

test("an edit is heard from the next bar, and a faulty one changes nothing", async (t) => {
  const text = (await loading).builtIns().lisbon;
  const [plain, edited] = [await started(t, "lisbon"), await started(t, "lisbon")];
  plain.watch("bar");
  assert.throws(() => edited.edit(text.replace("tempo:", "tmepo:")), { name: "CrosstownError", message: /tmepo/ });
  assert.equal(firstDifference(plain.render(3 * second), edited.render(3 * second)), -1);
  plain.poll();
  assert.ok(edited.edit(text.replace("gain: 3", "gain: -9")));
  const change = 3 * second + firstDifference(plain.render(5 * second), edited.render(5 * second));
  const [bar] = plain.poll();
  assert.ok(Math.abs(change - bar.frame) < second / 50, `it changed at ${change}, and the bar is at ${bar.frame}`);
});

test("the playground can edit a built-in that names a script or a log, and begin from its text", async (t) => {
  for (const name of ["tokyo", "quest", "voyage"]) {
    const source = withBuiltInFiles((await loading).builtIns()[name]);
    const engine = await started(t, name, { source, set: ["duration=2"] });
    assertRenders(engine, nativeBits(name, "--duration", "2"));
    assert.ok((await started(t, name)).edit(source));
  }
});

test("a parameter and a signal steer the music, and a save goes on from there", async (t) => {
  const engine = await started(t, "quest", { simulate: false, record: true });
  engine.watch("section");
  engine.watch("bells");
  engine.setParameter("danger", 1);
  engine.signal("treasure", { size: 3, kind: "é", rare: true });
  engine.render(8 * second);
  const moments = engine.poll();
  assert.equal(moments.filter(({ track }) => track === "section").pop().label, "chase");
  assert.ok(moments.some(({ track, pitch }) => track === "bells" && pitch > 60));
  assert.match(engine.recording(), /"name":"treasure","kind":"é","rare":1,"size":3/);
  const restored = await started(t, "quest", { simulate: false, save: engine.save() });
  assert.equal(restored.status().framesRendered, 8 * second);
});

test("bad input is an error", async (t) => {
  const library = await loading;
  assert.throws(() => library.create("lisbno"), { code: -1, message: /lisbon/ });
  for (const tempo of ["0x50", "inf", "8e", "1e999", "++80"])
    assert.throws(() => library.create("rio", { set: [`music.tempo=${tempo}`] }), { message: /expected a number/ });
  assert.throws(() => library.create("x.yaml", { source: `a: ${"[".repeat(5000)}` }), { code: -1 });
  assert.throws(() => library.create("rio", { seed: -1 }), RangeError);
  const engine = await started(t, "rio");
  assert.throws(() => engine.setParameter("cars", NaN), { code: -1 });
  assert.throws(() => engine.render(2 ** 29), RangeError);
  engine.destroy();
  assert.throws(() => engine.render(1), { code: -2 });
});

test("the playground finds the parameters that a scenario heeds", async () => {
  const { berlin, lisbon, quest } = (await loading).builtIns();
  assert.deepEqual(outlineOf(quest).parameters, [{ name: "danger", low: 0, high: 1, start: 0 }]);
  assert.deepEqual(outlineOf(berlin).parameters[0], { name: "cars", low: 0, high: 65, start: 0 });
  assert.deepEqual(outlineOf(lisbon).parameters.map(({ name }) => name), ["requests", "stopped", "score"]);
  assert.equal(outlineOf(lisbon).tempo, 78);
});
