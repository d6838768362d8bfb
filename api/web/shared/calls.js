// The referee's calls in words and sounds: the same on the console's banner, aloud, and on the overlay.
import { playSound } from "./sounds.js";
import { speciesName } from "./species.js";
import { listed, t, translated } from "./words.js";

/** The values of a message that are words of ours, and where their translations are. */
const WORD_LISTS = {
  basket: ["basket"],
  where: ["where"],
  kind: ["doubt", "other_kind"],
  first: ["colour"],
  second: ["colour"],
};

const SPECIES = ["species", "first", "second"];

/** A message of the server's, in the page's language if we know its code. */
export const said = ({ code, text, values = {} }) => {
  const word = (name, value) =>
    (WORD_LISTS[name] ?? []).reduce((found, list) => translated(`${list}.${value}`, found), value);
  const named = Object.entries(values).map(([name, value]) => [name, word(name, value)]);
  return translated(`message.${code}`, text, Object.fromEntries(named));
};

export function foulReason({ kind, species = [] }) {
  const [first, second] = species.map(speciesName);
  return t(`foul.${kind}`, { first, second });
}

export const winnersText = (winners) => t("winner", { count: winners.length, names: listed(winners) });

/** A call's sentences in the page's language, the headline first. */
export function sentencesOf({ phrases, values, text }) {
  const word = (name, value) => (SPECIES.includes(name) ? speciesName(value) : value);
  const blanks = Object.entries(values).map(([name, value]) => [
    name,
    Array.isArray(value) ? listed(value) : word(name, value),
  ]);
  const sentences = phrases.map((phrase) => translated(phrase, null, Object.fromEntries(blanks)));
  return sentences.includes(null) ? [text] : sentences;
}

/** A banner has a `tone` for its colour, a `title`, a `detail`, and an `icon` or some `points`. */
export function foulCall(foul, state) {
  const mend = state?.show.mends.find((each) => each.event === foul.event);
  return {
    key: `foul ${foul.event}`,
    tone: "foul",
    icon: "flag",
    title: foul.player ? t("call.foul_by", { name: foul.player }) : t("call.foul"),
    detail: foulReason(foul),
    hint: mend && t(`mend.${mend.way}`),
  };
}

const ICONS = { last_round: "clock", correction: "undo", foul: "flag" };

/** One tile can complete several worms, and one heat can score for several players. */
function bannerOf(calls) {
  const [first] = calls;
  const [title, ...more] = sentencesOf(first);
  const scores = first.type !== "correction" && first.points > 0;
  const tone = first.type === "foul" ? "foul" : scores ? "score" : "plain";
  const banner = { key: first.n, tone, icon: ICONS[first.type] ?? "star", title, detail: more.join(" ") };
  if (calls.length === 1) return { ...banner, points: scores ? first.points : undefined };
  const pointsOf = (name) => calls.reduce((sum, call) => sum + (call.player === name ? call.points : 0), 0);
  const names = [...new Set(calls.map((call) => call.player))];
  const lengths = calls.map((call) => call.points).join(" + ");
  return {
    ...banner,
    points: names.length === 1 ? pointsOf(names[0]) : undefined,
    title: names.map((name) => t("call.scores", { name, count: pointsOf(name) })).join(" "),
    detail: first.worm ? t("call.worms", { count: calls.length, lengths }) : banner.detail,
  };
}

const isWorthSaying = (call) => call.phrases && !call.routine && call.type !== "start";
/** A tile's foul is shown for as long as it lasts, and the winner until the next game. */
const isShownByTheState = (call) => call.type === "winner" || "kind" in call.values;

/** The banners for some news. */
export function callsOf(news) {
  const groups = new Map();
  for (const call of news.filter((each) => isWorthSaying(each) && !isShownByTheState(each))) {
    const key = ["worm", "heat"].includes(call.type) ? `${call.type} ${call.event}` : call.n;
    groups.set(key, [...(groups.get(key) ?? []), call]);
  }
  return [...groups.values()].map(bannerOf);
}

export function spokenText(call) {
  if (call.question) return said(call.question);
  return isWorthSaying(call) ? sentencesOf(call).join(" ") : undefined;
}

const WITH_A_TUNE = ["tile", "worm", "foul", "question", "last_round", "heat", "go", "ball", "buzzer", "winner"];

export function soundNews({ type, points }) {
  const tune = ["round", "score"].includes(type) ? "heat" : type;
  if (WITH_A_TUNE.includes(tune)) playSound(tune, points);
}
