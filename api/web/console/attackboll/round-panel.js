// One round of Attackboll: its clock, its count, and what a person can do about either.
import { address } from "../../shared/api.js";
import { Points } from "../../shared/players.js";
import { BALLS, BASKETS, Baskets, RoundClock, basketsInDoubt, isTimed } from "../../shared/round.js";
import { html, useRef, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Advice } from "../parts/game-parts.js";
import { ReportButton } from "../parts/report.js";
import { post } from "../requests.js";
import { LeftInBaskets, OfferToTakeOut, TakingOut, canTakeOut } from "./taking-out.js";

const tell = (what, body) => post(`/api/attackboll/round/${what}`, body);

/** How long the state that an answer brings may take to reach the page. */
const SETTLING_MS = 1000;

/** Each tap builds on the one before, though that has not been answered yet, and they are sent in order. */
function useSteps(count, set) {
  const taps = useRef({ wanted: null, sent: Promise.resolve(), timer: 0 }).current;
  if (taps.timer && taps.wanted === count) taps.wanted = null;
  return (by) => {
    const wanted = Math.max(0, (taps.wanted ?? count) + by);
    clearTimeout(taps.timer);
    Object.assign(taps, { wanted, timer: 0 });
    taps.sent = taps.sent.then(async () => {
      const answer = await set(wanted);
      if (taps.wanted === wanted) taps.timer = setTimeout(() => (taps.wanted = null), answer ? SETTLING_MS : 0);
    });
  };
}

function BasketControls({ round, basket }) {
  const correcting = useCorrecting();
  const count = round.counts[basket];
  const [fewest, most] = round.ranges[basket];
  const set = (to) => correcting.post("/api/attackboll/round/count", { basket, count: to, round: round.id });
  const step = useSteps(count, set);
  const elsewhere = BASKETS.reduce((sum, other) => sum + (other === basket ? 0 : round.ranges[other][0]), 0);
  const name = t(`basket.${basket}`);
  return html`
    <div class="stack tight basket-controls">
      <div class="row unbroken centred">
        <${Button}
          icon="minus"
          label=${t("round.one_fewer", { basket: name })}
          disabled=${!count}
          data-repeats
          onClick=${() => step(-1)}
        />
        <${Button}
          icon="plus"
          label=${t("round.one_more", { basket: name })}
          disabled=${count + elsewhere >= BALLS}
          data-repeats
          onClick=${() => step(1)}
        />
      </div>
      ${
        round.unsure.includes(basket) &&
        html`
          <span class="small-print centred">${t("round.range", { fewest, most })}</span>
          <${Button} onClick=${() => set(count)}>${t("round.is_right", { count })}<//>
        `
      }
    </div>
  `;
}

function FoulDialog({ round, onClose }) {
  const record = async (strike) => (await tell("foul", { strike, round: round.id })) && onClose();
  return html`
    <${Dialog} title=${t("round.foul")} onClose=${onClose}>
      <p>${t("round.foul_about")}</p>
      <div class="row">
        ${BASKETS.map(
          (basket) => html`
            <${Button} look="grow" disabled=${!round.counts[basket]} onClick=${() => record(basket)}>
              ${t(`basket.${basket}`)}
            <//>
          `,
        )}
      </div>
      <${Button} look="primary" onClick=${() => record(null)}>${t("round.foul_only")}<//>
    <//>
  `;
}

export function StartOrStop({ round, player, look = "primary large" }) {
  if (isTimed(round)) {
    return html`
      <${Button} icon="stop" look="large grow" aria-keyshortcuts="S" onClick=${() => tell("stop")}>
        ${t(round.phase === "countdown" ? "round.cancel" : "round.stop")}
      <//>
    `;
  }
  if (round?.taking_out) return null;
  return html`
    <${Button}
      icon="play"
      look="${look} grow"
      aria-keyshortcuts="S"
      disabled=${round && round.phase !== "done"}
      onClick=${() => tell("start", { player })}
    >
      <span class="clipped">${player ? t("round.start_for", { name: player }) : t("round.start")}</span>
    <//>
  `;
}

export function RoundHead({ app, round, player, counted = true }) {
  return html`
    <div class="round-head">
      <${RoundClock} round=${round} heardAt=${app.state.heardAt} audible=${app.preferences.sound} />
      <p class="banner-words" role="status">
        <strong>${t(`round.phase.${round?.phase ?? "idle"}`)}</strong>
        <span class="soft">${round?.player ?? player}</span>
      </p>
      ${
        counted &&
        html`
          <p class="round-total">
            <strong class="large-number"><${Points} value=${round?.points ?? 0} /></strong>
            ${t("points")}
          </p>
        `
      }
    </div>
  `;
}

/** Children are the main buttons, which differ between a game and a heat. It `awaitsStart` if one starts a round. */
export function RoundPanel({ app, round, player, awaitsStart, children }) {
  const [open, setOpen] = useState(null);
  const done = round?.phase === "done";
  const inDoubt = canTakeOut(app.state, round);
  const ready = round?.phase === "countdown" || (awaitsStart && (!round || done) && !inDoubt);
  return html`
    <div class="stack round">
      <${RoundHead} app=${app} round=${round} player=${player} />
      ${inDoubt && html`<${OfferToTakeOut} round=${round} />`}
      <${Baskets}
        round=${round}
        lit=${basketsInDoubt(round)}
        footer=${done ? (basket) => html`<${BasketControls} key=${round.id} round=${round} basket=${basket} />` : undefined}
      />
      ${round?.taking_out && html`<${TakingOut} round=${round} />`}
      ${done && round.unsure.length > 0 && html`<${Advice} messages=${round.doubts} />`}
      ${ready && html`<${LeftInBaskets} state=${app.state} />`}
      <div class="row">${children}</div>
      ${
        round &&
        html`
          <div class="row">
            <${Button} icon="flag" look="plain" onClick=${() => setOpen("foul")}>
              ${t("round.foul")}${round.fouls > 0 && html`<span class="pill bad">${round.fouls}</span>`}
            <//>
            ${
              round.picture &&
              html`<${Button} icon="photo" look="plain" onClick=${() => setOpen("picture")}>${t("round.picture")}<//>`
            }
            ${done && html`<${ReportButton} event=${round.id} />`}
          </div>
        `
      }
      ${round && open === "foul" && html`<${FoulDialog} round=${round} onClose=${() => setOpen(null)} />`}
      ${round && open === "picture" && html`<${ResultPicture} round=${round} onClose=${() => setOpen(null)} />`}
    </div>
  `;
}

/** With `amendable`, the counts can be set here too. */
export const ResultPicture = ({ round, amendable, onClose }) => html`
  <${Dialog}
    wide
    title=${[round.player, t("n_points", { count: round.points })].filter(Boolean).join(": ")}
    onClose=${onClose}
  >
    ${round.picture && html`<img class="evidence" src=${address(round.picture)} alt=${t("evidence")} />`}
    <${Baskets}
      round=${round}
      lit=${amendable ? round.unsure : []}
      footer=${amendable ? (basket) => html`<${BasketControls} round=${round} basket=${basket} />` : undefined}
    />
  <//>
`;
