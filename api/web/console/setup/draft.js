// The plan of a new game while it is being typed. It outlasts a reload, and a visit to another page.
import { useState } from "../../shared/ui.js";
import { turnedSeat } from "./seats.js";

const KEY = "table-referee.draft.1";

function stored() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(KEY));
    return Array.isArray(draft?.players) ? draft : null;
  } catch {
    // Storage may be switched off, or hold something else.
    return null;
  }
}

/** With null, it is forgotten. */
export function keepDraft(plan) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(plan));
  } catch {
    // It then lasts as long as the page does.
  }
}

/** The plan, and a function that changes some of it. Its seats go round with the picture in which they were named. */
export function useDraft(first, { mirror, rotate }) {
  const now = { mirror, rotate };
  const [{ picture, ...draft }, setDraft] = useState(() => ({ ...first, picture: now, ...stored() }));
  const players = draft.players.map((player) => ({ ...player, seat: turnedSeat(player.seat, picture, now) }));
  const plan = { ...draft, players };
  function change(changes) {
    const changed = { ...plan, ...changes, picture: now };
    keepDraft(changed);
    setDraft(changed);
  }
  return [plan, change];
}
