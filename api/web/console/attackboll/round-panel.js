// One round of Attackboll: its clock, its count, and what a person can do about either.
import { address } from "../../shared/api.js";
import { Points } from "../../shared/players.js";
import { BASKETS, Baskets, RoundClock, isTimed } from "../../shared/round.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button, Note } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Advice } from "../parts/game-parts.js";
import { post } from "../requests.js";

const tell = (what, body) => post(`/api/attackboll/round/${what}`, body);

/** A ball that landed too late lies there for all to see, and would pass for a miscount. */
const holdsMore = (field, round) =>
  !round.unsure.length &&
  BASKETS.some((basket) => field?.balls.filter((ball) => ball.basket === basket).length > round.counts[basket]);

function BasketControls({ round, basket, filmed }) {
  const count = round.counts[basket];
  const [fewest, most] = round.ranges[basket];
  const set = (to) => tell("count", { basket, count: to, round: round.id });
  const name = t(`basket.${basket}`);
  return html`
    <div class="stack tight basket-controls">
      <div class="row unbroken centred">
        <${Button}
          icon="minus"
          label=${t("round.one_fewer", { basket: name })}
          disabled=${!count}
          onClick=${() => set(count - 1)}
        />
        <${Button} icon="plus" label=${t("round.one_more", { basket: name })} onClick=${() => set(count + 1)} />
      </div>
      ${
        round.unsure.includes(basket) &&
        html`
          <span class="small-print centred">${t("round.range", { fewest, most })}</span>
          <${Button} onClick=${() => set(count)}>${t("round.is_right", { count })}<//>
          ${filmed && html`<${Button} onClick=${() => tell("take-out", { basket })}>${t("round.take_out")}<//>`}
        `
      }
    </div>
  `;
}

const TakingOut = ({ takingOut: { basket, taken } }) => html`
  <${Note} tone="asking">
    <span class="grow">${t("round.taking_out", { basket: t(`basket.${basket}`) })}</span>
    <strong class="large-number"><${Points} value=${taken} /></strong>
  <//>
  <div class="row end">
    <${Button} onClick=${() => tell("taken-out", { keep: false })}>${t("cancel")}<//>
    <${Button} icon="check" look="primary" onClick=${() => tell("taken-out", { keep: true })}>${t("round.all_out")}<//>
  </div>
`;

function FoulDialog({ round, onClose }) {
  const record = async (strike) => (await tell("foul", { strike })) && onClose();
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
        ${t("round.stop")}
      <//>
    `;
  }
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

/** Children are the main buttons, which differ between a game of Attackboll and a heat of a match. */
export function RoundPanel({ app, round, player, children }) {
  const [open, setOpen] = useState(null);
  const filmed = Boolean(app.state.attackboll.field) && app.state.camera.status === "ok";
  const done = round?.phase === "done";
  return html`
    <div class="stack round">
      <${RoundHead} app=${app} round=${round} player=${player} />
      <${Baskets}
        round=${round}
        footer=${
          done ? (basket) => html`<${BasketControls} round=${round} basket=${basket} filmed=${filmed} />` : undefined
        }
      />
      ${round?.taking_out && html`<${TakingOut} takingOut=${round.taking_out} />`}
      ${done && round.unsure.length > 0 && html`<${Advice} messages=${round.doubts} />`}
      ${done && holdsMore(app.state.attackboll.field, round) && html`<${Note} tone="good">${t("round.late")}<//>`}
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
      footer=${amendable ? (basket) => html`<${BasketControls} round=${round} basket=${basket} />` : undefined}
    />
  <//>
`;
