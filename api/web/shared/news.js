// What has just happened, told by comparing one state with the next. A page that has only just connected hears no
// news, so that it never replays old sounds or banners.
import { useEffect, useRef, useState } from "./ui.js";

/** Long enough to read a banner twice. */
const SHOWN_MS = 5500;

const added = (before, after, keyOf) => {
  const known = new Set(before.map(keyOf));
  return after.filter((each) => !known.has(keyOf(each)));
};

function robaleNews(before, after) {
  if (!before.robale || !after.robale) return [];
  const called = (state) => state.violations.filter((foul) => foul.called);
  const worms = (state) => state.robale.sheet.filter((line) => line.worm);
  const lastRoundBegan = after.robale.phase === "last_round" && before.robale.phase === "playing";
  return [
    ...(after.tiles.length > before.tiles.length ? [{ kind: "tile" }] : []),
    ...added(worms(before), worms(after), (line) => `${line.id} ${line.worm.cells}`).map((line) => ({
      kind: "worm",
      line,
    })),
    ...added(called(before), called(after), (foul) => foul.event).map((foul) => ({ kind: "foul", foul })),
    ...added(before.questions, after.questions, (each) => each.id).map((question) => ({ kind: "question", question })),
    ...(lastRoundBegan ? [{ kind: "last_round" }] : []),
  ];
}

function roundNews(before, after) {
  const [was, is] = [before.attackboll?.round, after.attackboll?.round];
  if (!was || was.id !== is?.id) return [];
  return [
    was.phase === "countdown" && is.phase === "running" && { kind: "go" },
    was.phase === "running" && is.phase !== "running" && { kind: "buzzer" },
    is.phase === "running" && is.points > was.points && { kind: "ball" },
  ].filter(Boolean);
}

function matchNews(before, after) {
  const scored = (state) =>
    state.gladiatorerna?.heats.filter((heat) => heat.is_over && Object.keys(heat.points).length) ?? [];
  return added(scored(before), scored(after), (heat) => heat.number).map((heat) => ({ kind: "heat", heat }));
}

function newsBetween(before, after) {
  if (!before?.game || before.game.id !== after.game?.id || before.connection !== after.connection) return [];
  const won = after.over && !before.over && after.winners.length ? [{ kind: "winner", winners: after.winners }] : [];
  return [...[robaleNews, roundNews, matchNews].flatMap((tell) => tell(before, after)), ...won];
}

/** Points that have been undone are no longer announced. */
function stillHolds({ kind, line, heat }, state) {
  if (kind === "worm") return state?.robale?.sheet.some((each) => each.worm && each.id === line.id);
  if (kind === "heat") return state?.gladiatorerna?.heats.some((each) => each.is_over && each.number === heat.number);
  return true;
}

/** The news of the last few seconds, oldest first. `onNews` hears each piece once. */
export function useNews(state, onNews) {
  const before = useRef(null);
  const [recent, setRecent] = useState([]);
  useEffect(() => {
    const news = state ? newsBetween(before.current, state) : [];
    if (state?.game?.id !== before.current?.game?.id) setRecent([]);
    before.current = state;
    if (!news.length) return;
    news.forEach((piece) => onNews(piece));
    setRecent((shown) => [...shown, ...news]);
    setTimeout(() => setRecent((shown) => shown.filter((piece) => !news.includes(piece))), SHOWN_MS);
  }, [state]);
  return recent.filter((piece) => stillHolds(piece, state));
}
