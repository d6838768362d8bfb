// Taking the balls out: the rulebook's own count, which settles an unsure basket, and clearing up for the next round.
import { Points } from "../../shared/players.js";
import { BASKETS, shownRound } from "../../shared/round.js";
import { html } from "../../shared/ui.js";
import { listed, t } from "../../shared/words.js";
import { isFilming } from "../parts/camera.js";
import { Button, Note } from "../parts/controls.js";
import { post } from "../requests.js";

const tell = (what, body) => post(`/api/attackboll/round/${what}`, body);
const takeOut = (round, basket) => tell("take-out", { basket, round: round.id });

/** A text that names some baskets. */
const naming = (key, baskets) =>
  t(key, { count: baskets.length, baskets: listed(baskets.map((basket) => t(`basket.${basket}`).toLowerCase())) });

/** Whether the result is unsure, and the camera could settle it. */
export const canTakeOut = ({ attackboll: { field }, camera }, round) =>
  round?.phase === "done" && round.unsure.length > 0 && Boolean(field) && isFilming(camera) && camera.status === "ok";

/** What is awaited of the players, if it is to take balls out. */
export function spokenTakingOut(state) {
  const round = shownRound(state.attackboll);
  if (round?.taking_out) return t(`taking_out.${round.taking_out.basket}`);
  return canTakeOut(state, round) ? naming("round.not_sure", round.unsure) : null;
}

export const OfferToTakeOut = ({ round }) => html`
  <${Note} tone="asking">${naming("round.not_sure", round.unsure)}<//>
  <${Button} icon="ball" look="primary large" onClick=${() => takeOut(round, round.unsure[0])}>${t("round.take_out")}<//>
`;

export function TakingOut({ round }) {
  const { basket, taken, left } = round.taking_out;
  const isEmpty = !taken && !left;
  /** The next unsure basket follows at once. One count may settle another, since a round has only twelve balls. */
  async function finish() {
    let state = await tell("taken-out", { keep: !isEmpty, round: round.id });
    if (state && isEmpty) state = await tell("count", { basket, count: 0, round: round.id });
    const next = state?.attackboll.rounds.find(({ id }) => id === round.id).unsure.find((each) => each !== basket);
    if (next) await takeOut(round, next);
  }
  return html`
    <${Note} tone="asking">
      <span class="grow"><strong>${t(`taking_out.${basket}`)}</strong> ${t("taking_out.how")}</span>
      <strong class="large-number"><${Points} value=${taken} /></strong>
    <//>
    <div class="row end">
      <${Button} onClick=${() => tell("taken-out", { keep: false })}>${t("cancel")}<//>
      <${Button} icon="check" look=${taken > 0 && "primary"} onClick=${finish}>
        ${t(isEmpty ? "round.none_in" : "round.all_out")}
      <//>
    </div>
  `;
}

/** Balls down a hole do not show, but would be taken out with the next player's. */
export function LeftInBaskets({ state }) {
  const { field, rounds } = state.attackboll;
  if (!field || !isFilming(state.camera)) return null;
  const showing = BASKETS.filter((basket) => field.balls.some((ball) => ball.basket === basket));
  if (showing.length) return html`<${Note} tone="warning">${naming("round.left_in", showing)}<//>`;
  const scored = rounds.filter(({ phase }) => phase === "done").at(-1)?.points > 0;
  return field.holes && scored ? html`<${Note} tone="asking">${t("round.left_in_holes")}<//>` : null;
}
