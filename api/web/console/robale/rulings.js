// A ruling in a few words.
import { foulReason } from "../../shared/calls.js";
import { t } from "../../shared/words.js";

/** Whether a line of the score sheet is a worm from the notepad. */
export const isNotedWorm = (line) => line.reason === "worm" && line.points > 0;

export function whatHappened({ type, verdict, worms, scores }) {
  if (verdict !== "accepted") return t(`verdict.${verdict}`);
  if (type === "adjust") return scores.some(isNotedWorm) ? t("event.worm", { count: 1 }) : scores[0]?.reason;
  return worms.length && type === "place" ? t("event.worm", { count: worms.length }) : t(`event.${type}`);
}

/** Everything that is or was wrong with it. */
export const reasonsOf = ({ violations, breach }) =>
  [...violations, ...(breach ? [{ kind: breach }] : [])].map(foulReason);
