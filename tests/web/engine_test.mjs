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

test("it tells of the score, and of what is being heard", async (t) => {
  assert.ok(crosstown("--version").split(/\s/).includes((await loading).version));
  const engine = await started(t, "quest", { simulate: false });
  const { parameters, signals, sections, layers, buses } = engine.score();
  assert.deepEqual(parameters.filter(({ isBuiltIn }) => !isBuiltIn),
    [{ name: "danger", low: 0, high: 1, start: 0, value: 0, isBuiltIn: false }]);
  assert.deepEqual(signals, ["treasure", "boss_appears", "victory"]);
  assert.deepEqual(sections, ["explore", "danger", "chase", "victory"]);
  assert.ok(layers.includes("harp") && buses.includes("band"));
  assert.deepEqual(engine.takeMeters(), []);
  const peak = engine.render(4 * second).reduce((most, sample) => Math.max(most, Math.abs(sample)));
  const { beats, beat, tempo, ...exact } = engine.position();
  assert.deepEqual([beats, beat, tempo].map((number) => number.toFixed(2)), ["5.60", "2.60", "84.00"]);
  assert.deepEqual(exact, { seconds: 4, bar: 2, numerator: 4, denominator: 4, chord: "Bm7", key: "D major",
    scale: "B Aeolian", tones: 0b101011010110, section: "explore", scenario: "quest" });
  const meters = Object.fromEntries(engine.takeMeters().map((meter) => [meter.name, meter]));
  assert.ok(Math.abs(meters.mix.peak - peak) < 0.01 && meters.band.reduction > 0.5);
  engine.setParameter("danger", 1);
  engine.render(second);
  assert.ok(engine.parameter("danger") > 0 && engine.parameter("danger") < 1);
  assert.throws(() => engine.parameter("dagner"), { code: -1, message: /danger/ });
});

test("it restarts, and changes its sample rate", async (t) => {
  const engine = await started(t, "quest");
  const opening = new Uint32Array(engine.render(second).buffer);
  engine.restart();
  assertRenders(engine, opening);
  engine.setSampleRate(24000);
  engine.render(24000);
  assert.ok(Math.abs(engine.position().seconds - 2) < 0.01);
  assert.throws(() => engine.setSampleRate(0), { code: -1, message: /8000/ });
});

test("an edit can be a pack, and a scenario is held until it is unloaded", async (t) => {
  crosstown("audition", "marimba", "-o", "note.wav");
  const source = "{base: rio, sounds: {own: {file: note.wav, root: C4}}, layers: {added: {sound: own}}}";
  writeFileSync(join(folder, "edited.yaml"), source);
  crosstown("pack", "edited.yaml");
  const files = { "edited.yaml": source, "note.wav": readFileSync(join(folder, "note.wav")) };
  const engine = await started(t, "own.yaml", { simulate: false, files: { ...files, "own.yaml": "base: rio" } });
  const held = engine.status().bytesHeld;
  engine.prepare("edited.yaml");
  const prepared = engine.status().bytesHeld;
  engine.unload("edited.yaml");
  assert.ok(prepared > held && engine.status().bytesHeld < prepared);
  assert.ok(engine.edit(readFileSync(join(folder, "edited.crosstown"))));
  engine.render(5 * second);
  assert.ok(engine.score().layers.includes("added"));
  assert.throws(() => engine.edit(undefined), TypeError);
});

test("the streamed log renders natively to what was played", async (t) => {
  const engine = await started(t, "quest", { simulate: false, streamLog: true });
  let log = "";
  const played = [0, 0.5, 1].flatMap((danger) => {
    engine.setParameter("danger", danger);
    const bits = new Uint32Array(engine.render(second).buffer);
    log += engine.takeLog();
    return [...bits];
  });
  writeFileSync(join(folder, "played.jsonl"), log);
  assert.equal(firstDifference(played.slice(0, 5 * second), nativeBits("quest", "--events", "played.jsonl")), -1);
});

test("the buses add up to the mix", async (t) => {
  const mix = (await started(t, "quest")).render(second);
  const [rest, harp, tunes] = (await started(t, "quest", { buses: ["harp", "tunes"] })).renderBuses(second);
  assert.ok([rest, harp, tunes].every((block) => block.some((sample) => sample > 0.001)));
  assert.ok(mix.every((sample, at) => Math.abs(sample - rest[at] - harp[at] - tunes[at]) < 1e-5));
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
  assert.deepEqual(outlineOf(lisbon).parameters.map(({ name }) => name), ["score", "requests", "stopped"]);
  assert.equal(outlineOf(lisbon).tempo, 78);
});
