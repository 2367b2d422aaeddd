// Joins the page's controls to one player at a time.
import { load, Player } from "../index.js";
import { outlineOf, withBuiltInFiles } from "./outline.js";
import { Roll } from "./roll.js";
import { Sliders } from "./sliders.js";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const city = /** @type {HTMLSelectElement} */ (element("city"));
const play = /** @type {HTMLButtonElement} */ (element("play"));
const revert = /** @type {HTMLButtonElement} */ (element("revert"));
const yaml = /** @type {HTMLTextAreaElement} */ (element("yaml"));
const typingPause = 600;

/**
 * What is playing, for the browser's console too.
 * @type {{context?: AudioContext, player?: Player}}
 */
export const live = {};
const roll = new Roll(/** @type {HTMLCanvasElement} */ (element("roll")), () =>
  (live.context ? live.context.currentTime : 0));
const sliders = new Sliders(element("sliders"), (move) => inTurn(async () => live.player && move(live.player)));

/** @type {Record<string, string>} */
let builtIns = {};
/**
 * Each city's edited text, kept while another is shown.
 * @type {Map<string, string>}
 */
const drafts = new Map();
let playingText = "";
let bars = 0;
let typingTimer = 0;
/** @type {Promise<unknown>} */
let lastTask = Promise.resolve();

/** @param {string} text */
function say(text, isFault = false) {
  element("message").textContent = text;
  element("message").classList.toggle("fault", isFault);
}

/**
 * Tasks run one at a time, so that none finds a player half made.
 * @param {() => Promise<unknown>} task
 */
function inTurn(task) {
  lastTask = lastTask.then(task).catch((fault) => say(fault.message, true));
}

/** @param {string} text */
function showOutline(text) {
  const outline = outlineOf(text);
  element("description").textContent = outline.description;
  sliders.show(outline);
}

/** @param {import("../index.js").Moment} moment */
function showMoment(moment) {
  const { track, label } = moment;
  if (track === "bar") element("bar").textContent = String(++bars);
  if (track === "harmony" || track === "section") element(track).textContent = label;
  else if (track !== "scenario") roll.add(moment);
  else if (bars > 0 && yaml.value === playingText) say("Your change is playing.");
}

function stop() {
  if (live.player) live.player.close();
  live.player = undefined;
  play.textContent = "Play";
}

/** @param {string} error */
function showEnd(error) {
  stop();
  say(error || "The piece has ended. Press Play to hear it again.", error !== "");
}

/**
 * Gives a player the text, and marks the text if it is refused.
 * @template T @param {Promise<T>} attempt
 */
async function tryText(attempt) {
  try {
    const result = await attempt;
    yaml.setAttribute("aria-invalid", "false");
    return result;
  } catch (fault) {
    yaml.setAttribute("aria-invalid", "true");
    const message = /** @type {Error} */ (fault).message.replace(/^[^:]*\.yaml:(\d+):/gm, "Line $1:");
    throw new Error(live.player ? `${message}\nThe last good version plays on.` : message);
  }
}

/** @param {Player} player @param {string} text */
async function adopt(player, text) {
  playingText = text;
  showOutline(text);
  // The outline only guesses at layers, and a wrong guess costs nothing but dots.
  await Promise.allSettled(outlineOf(text).layers.map((name) => player.watch(name)));
}

/** @param {AudioContext} context */
async function start(context) {
  stop();
  say("Building the instruments…");
  play.disabled = true;
  const [name, text] = [city.value, yaml.value];
  const options = { simulate: true, watch: ["bar", "harmony", "section", "scenario"], onMoment: showMoment,
    onEnd: showEnd, warn: say, source: text === builtIns[name] ? undefined : withBuiltInFiles(text) };
  const player = await tryText(Player.create(context, name, options)).finally(() => (play.disabled = false));
  live.player = player;
  bars = 0;
  for (const id of ["bar", "harmony", "section"]) element(id).textContent = "–";
  player.node.connect(context.destination);
  play.textContent = "Pause";
  say("Change the text, and listen for the next bar.");
  await adopt(player, text);
  for (const move of sliders.moves()) await move(player);
}

async function applyText() {
  const { player } = live;
  const text = yaml.value;
  if (!player) return showOutline(text);
  if (text === playingText) {
    yaml.setAttribute("aria-invalid", "false");
    return say("This is the version that is playing.");
  }
  say("Your change comes in on a bar line.");
  const isTaken = await tryText(player.edit(withBuiltInFiles(text)));
  if (!isTaken) return say("The piece is ending. Play it again to hear your change.");
  sliders.forgetTempo();
  return adopt(player, text);
}

function onTyping() {
  drafts.set(city.value, yaml.value);
  revert.disabled = yaml.value === builtIns[city.value];
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => inTurn(applyText), typingPause);
}

function showCity() {
  clearTimeout(typingTimer);
  history.replaceState(null, "", `#${city.value}`);
  yaml.value = drafts.get(city.value) || builtIns[city.value];
  yaml.setAttribute("aria-invalid", "false");
  revert.disabled = yaml.value === builtIns[city.value];
  sliders.clear();
  showOutline(yaml.value);
  inTurn(async () => {
    const { context, player } = live;
    if (context && player && context.state === "running") await start(context);
    else stop();
  });
}

// A phone lets audio begin only within the touch itself.
function onPlay() {
  const context = (live.context = live.context || new AudioContext({ latencyHint: "playback" }));
  const isPausing = live.player !== undefined && context.state === "running";
  const changed = isPausing ? context.suspend() : context.resume();
  play.textContent = isPausing ? "Play" : "Pause";
  inTurn(async () => {
    await changed;
    if (!live.player) await start(context);
    roll.wake();
  });
}

city.onchange = showCity;
play.onclick = onPlay;
yaml.oninput = onTyping;
revert.onclick = () => {
  yaml.value = builtIns[city.value];
  onTyping();
};

inTurn(async () => {
  builtIns = (await load()).builtIns();
  const names = Object.keys(builtIns);
  city.append(...names.map((name) => new Option(name)));
  city.value = names.find((name) => `#${name}` === location.hash) || "lisbon";
  city.disabled = play.disabled = false;
  showCity();
});
