// A ruling in a few words.
import { foulReason } from "../../shared/calls.js";
import { t } from "../../shared/words.js";

export function whatHappened({ type, verdict, worms, scores }) {
  if (verdict !== "accepted") return t(`verdict.${verdict}`);
  if (type === "adjust") return scores[0]?.reason;
  return worms.length && type === "place" ? t("event.worm", { count: worms.length }) : t(`event.${type}`);
}

/** Everything that is or was wrong with it. */
export const reasonsOf = ({ violations, breach }) =>
  [...violations, ...(breach ? [{ kind: breach }] : [])].map(foulReason);
