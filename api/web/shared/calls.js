// The referee's calls in words and sounds: the same on the console's banner, aloud, and on the overlay.
import { playSound } from "./sounds.js";
import { speciesName } from "./species.js";
import { listed, t, translated } from "./words.js";

/** The values of a message that are words of ours, and where their translations are. */
const WORD_LISTS = { basket: "basket", where: "where", kind: "doubt", first: "colour", second: "colour" };

/** A message of the server's, in the page's language if we know its code. */
export const said = ({ code, text, values = {} }) => {
  const word = (name, value) => (name in WORD_LISTS ? translated(`${WORD_LISTS[name]}.${value}`, value) : value);
  const named = Object.entries(values).map(([name, value]) => [name, word(name, value)]);
  return translated(`message.${code}`, text, Object.fromEntries(named));
};

export function foulReason({ kind, species = [] }) {
  const [first, second] = species.map(speciesName);
  return t(`foul.${kind}`, { first, second });
}

export const winnersText = (winners) => t("winner", { count: winners.length, names: listed(winners) });

/** A call has a `tone` for its colour, a `title`, a `detail`, and an `icon` or some `points`. */
export const foulCall = (foul) => ({
  key: `foul ${foul.event}`,
  tone: "foul",
  icon: "flag",
  title: foul.player ? t("call.foul_by", { name: foul.player }) : t("call.foul"),
  detail: foulReason(foul),
});

function heatCall({ heat }) {
  const gains = Object.entries(heat.points).filter(([, points]) => points);
  const points = gains.reduce((sum, [, each]) => sum + each, 0);
  const words = gains.map(([name, count]) => t("call.scores", { name, count }));
  return {
    key: `heat ${heat.number}`,
    tone: points ? "score" : "plain",
    points: gains.length > 1 ? undefined : points,
    icon: "star",
    title: points ? listed(words) : t("call.no_points", { names: listed(heat.roles.challengers) }),
    detail: heat.event.title,
  };
}

const CALLS = {
  worm: ({ line: { id, player, points, worm } }) => ({
    key: `worm ${id} ${worm.cells}`,
    tone: "score",
    points,
    title: t("call.scores", { name: player, count: points }),
    detail: t("call.worm", { species: speciesName(worm.species) }),
  }),
  last_round: () => ({
    key: "last",
    tone: "plain",
    icon: "clock",
    title: t("last_round"),
    detail: t("call.last_round"),
  }),
  heat: heatCall,
};

/** The banners for some news. A foul has none here, since its banner lasts as long as the foul does. */
export const callsOf = (news) => news.filter((piece) => piece.kind in CALLS).map((piece) => CALLS[piece.kind](piece));

const SPOKEN = {
  ...CALLS,
  foul: ({ foul }) => foulCall(foul),
  question: ({ question }) => ({ title: said(question) }),
  winner: ({ winners }) => ({ title: winnersText(winners) }),
};

export function spokenText(piece) {
  const call = SPOKEN[piece.kind]?.(piece);
  return call && [call.title, call.detail].filter(Boolean).join(call.title.endsWith("!") ? " " : ". ");
}

export const soundNews = (piece) => playSound(piece.kind, piece.line?.points);
