// What the page needs to know of a scenario, gleaned from its text. The engine alone decides whether the text is right.

/** The parameters that follow the city, with the top of each one's range. */
const cityParameters = new Map(Object.entries({
  requests: 40, cars: 100, stopped: 30, score: 1000, week: 5, day: 6, hour: 23, night: 1, timer: 1, progress: 1,
}));
const cityLayers = ["pad", "pulse", "bass", "chord", "drum", "horn", "train", "warning", "ui"];

/**
 * The first group of a match, or "".
 * @param {string} text @param {RegExp} pattern
 */
const found = (text, pattern) => (text.match(pattern) || ["", ""])[1];

/**
 * The text of each entry under a key, by its name.
 * @param {string} yaml @param {string} key
 */
function entriesOf(yaml, key) {
  const block = found(yaml, new RegExp(`^${key}:((?:.|\\n(?=[ \\n]))*)`, "m"));
  const indent = found(block, /^\s*\n( +)\S/);
  const pattern = indent ? `\\n${indent}([\\w-]+):((?:.|\\n${indent} )*)` : "([\\w-]+): *(\\{[^}]*\\})";
  return new Map([...block.matchAll(new RegExp(pattern, "g"))].map(([, name, text]) => [name, text]));
}

/**
 * Those that are declared, and those of the city that the music heeds.
 * @param {string} yaml
 */
function parametersOf(yaml) {
  const declared = entriesOf(yaml, "parameters");
  const heeded = [...cityParameters.keys()].filter((name) =>
    new RegExp(`follow: *${name}\\b|when: *\\{[^}]*\\b${name}:`).test(yaml));
  return [...new Set([...declared.keys(), ...heeded])].map((name) => {
    const text = declared.get(name) || "";
    const [, low = 0, high = cityParameters.get(name) || 1] = text.match(/range: *(-?[\d.]+?)\.\.(-?[\d.]+)/) || [];
    return { name, low: Number(low), high: Number(high), start: Number(found(text, /start: *(-?[\d.]+)/) || low) };
  });
}

/** @param {string} text */
export function outlineOf(text) {
  const yaml = text.replace(/(^| +)#.*/gm, "");
  return {
    description: found(yaml, /^description: *(.*)/m),
    tempo: Number(found(entriesOf(yaml, "music").get("tempo") || found(yaml, /^music:.*\btempo:(.*)/m), /([\d.]+)/)),
    layers: [...new Set([...cityLayers, ...entriesOf(yaml, "layers").keys()])],
    parameters: parametersOf(yaml),
  };
}

/**
 * A page has no folder, so a script or a log that the text names can only be a built-in one.
 * @param {string} text
 */
export function withBuiltInFiles(text) {
  return text.replace(/^((?:script|events): +)(?=[\w.-]+\.(?:lua|jsonl)\b)/gm, "$1built-in:");
}
