// The calls that have just been made. A page that has only just connected, or come to another game, hears no news,
// so that it never replays old sounds or banners.
import { useEffect, useRef, useState } from "./ui.js";

/** Long enough to read a banner twice. */
const SHOWN_MS = 5500;

function newsBetween(before, after) {
  if (!before?.game || before.game.id !== after.game?.id || before.connection !== after.connection) return [];
  const heard = before.show.calls.at(-1)?.n ?? 0;
  // A question is the table's own business, and so not among the calls that anyone may listen to.
  const asked = after.questions.filter((question) => !before.questions.some((each) => each.id === question.id));
  return [
    ...after.show.calls.filter((call) => call.n > heard),
    ...asked.map((question) => ({ type: "question", question, corrects: [] })),
  ];
}

/** The calls of the last few seconds that still hold, oldest first. `onNews` hears each once. */
export function useNews(state, onNews) {
  const before = useRef(null);
  const [recent, setRecent] = useState([]);
  useEffect(() => {
    const news = state ? newsBetween(before.current, state) : [];
    if (state?.game?.id !== before.current?.game?.id) setRecent([]);
    before.current = state;
    if (!news.length) return;
    news.forEach((call) => onNews(call));
    setRecent((shown) => [...shown, ...news]);
    setTimeout(() => setRecent((shown) => shown.filter((call) => !news.includes(call))), SHOWN_MS);
  }, [state]);
  const corrected = recent.flatMap((call) => call.corrects);
  return recent.filter((call) => !corrected.includes(call.n));
}
