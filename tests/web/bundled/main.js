// A user's page. It compares a second of the worklet's output with what the engine renders in the page.
import { load, Player } from "crosstown";

const source = "{city: false, music: {phrases: {line: A4 C5}}, layers: {lead: {sound: kalimba, phrases: line}}}";

async function compare() {
  const frames = 48000;
  const expected = (await load()).create("tune.yaml", { source }).render(frames);
  const context = new OfflineAudioContext(2, frames, frames);
  const player = await Player.create(context, "tune.yaml", { source, latency: 2 });
  player.node.connect(context.destination);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const heard = await context.startRendering();
  if (!expected.some(Boolean)) return "silence";
  return expected.every((sample, at) => sample === heard.getChannelData(at % 2)[at >> 1]) ? "the same" : "different";
}

compare().catch(String).then((outcome) => (window.outcome = outcome));
