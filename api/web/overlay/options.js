// The overlay's options, all of which live in its address. Whatever is not understood falls back to its default.

export const PARTS = ["scores", "call", "board", "stakes", "replay", "event", "clock", "winner", "marks", "camera"];
export const THEMES = ["felt", "paper", "arena", "clear"];
export const POSITIONS = ["top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right"];
export const SCALES = { least: 0.5, most: 2.5 };
export const LONGEST_DELAY_S = 60;

export const DEFAULTS = {
  parts: ["scores", "call", "board", "replay", "event", "clock", "winner"],
  theme: "felt",
  position: "top-left",
  scale: 1,
  lang: "",
  delay: 0,
  sound: false,
  page: false,
};

const oneOf = (known) => (text) => known.find((each) => each === text);
const within = (least, most) => (text) => {
  const number = Number.parseFloat(text.replace(",", "."));
  return Number.isNaN(number) ? undefined : Math.min(Math.max(number, least), most);
};
const isOn = (text) => ["1", "true", "on", "yes"].includes(text);

const READERS = {
  parts: (text) => PARTS.filter((part) => text.split(/[, ]+/).includes(part)),
  theme: oneOf(THEMES),
  position: oneOf(POSITIONS),
  scale: within(SCALES.least, SCALES.most),
  lang: (text) => text,
  delay: within(0, LONGEST_DELAY_S),
  sound: isOn,
  page: isOn,
};

export function readOptions(search) {
  const given = new URLSearchParams(search.toLowerCase());
  const read = (name) => (given.has(name) ? READERS[name](given.get(name).trim()) : undefined) ?? DEFAULTS[name];
  return Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, read(name)]));
}

/** The overlay's path, naming only what differs from the defaults. */
export function overlayPath(options) {
  const changed = Object.entries(options).filter(([name, value]) => String(value) !== String(DEFAULTS[name]));
  return `/overlay${changed.length ? "?" : ""}${changed.map(([name, value]) => `${name}=${value}`).join("&")}`;
}
