// Attackboll on its own: round after round.
import { address } from "../../shared/api.js";
import { Icon } from "../../shared/icons.js";
import { BASKETS, FieldMarks, basketsInDoubt, isTimed, shownRound } from "../../shared/round.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { CameraView, hasPicture, isByPhotos, isFilming } from "../parts/camera.js";
import { LinkButton, Note } from "../parts/controls.js";
import { Advice, Scoreboard, UndoRedo, WinnerBanner } from "../parts/game-parts.js";
import { NotByPhotos } from "../parts/not-by-photos.js";
import { EndGame, markOf } from "./end-game.js";
import { ResultPicture, RoundPanel, StartOrStop } from "./round-panel.js";
import { canTakeOut } from "./taking-out.js";

/** A ball that landed too late lies there for all to see, and would pass for a miscount. */
const holdsMore = (field, round) =>
  !round.doubts.some(({ code }) => code === "not_empty") &&
  BASKETS.some((basket) => field?.balls.filter((ball) => ball.basket === basket).length > round.ranges[basket][1]);

export function FieldView({ app, round }) {
  const { field, advice } = app.state.attackboll;
  // The round's panel says which baskets are not empty.
  const troubles = advice.filter(({ code }) => code !== "not_empty");
  const canSetUp = app.local && isFilming(app.state.camera) && !app.state.game.demo;
  return html`
    <section class="card stage view-camera" aria-label=${t("camera.picture")}>
      <div class="stage-camera">
        <${CameraView} app=${app}>
          ${field?.size && html`<${FieldMarks} field=${field} round=${round} lit=${basketsInDoubt(round)} />`}
        <//>
      </div>
      <div class="stage-advice">
        ${hasPicture(app.state.camera) && html`<${Advice} messages=${troubles.slice(0, 1)} />`}
        ${round?.phase === "done" && holdsMore(field, round) && html`<${Note} tone="good">${t("round.late")}<//>`}
      </div>
      ${
        canSetUp && html`<${LinkButton} icon="edit" look="stage-switch" href="#/setup/baskets">${t("step.baskets")}<//>`
      }
    </section>
  `;
}

export function Rounds({ rounds, open, setOpen }) {
  const played = rounds.filter((round) => round.phase === "done").reverse();
  const shown = played.find((round) => round.id === open);
  return html`
    <section class="history" aria-label=${t("history")}>
      <ol>
        ${played.map(
          (round) => html`
            <li key=${round.id}>
              <button type="button" class="ruling" onClick=${() => setOpen(round.id)}>
                <span class="thumbnail">
                  ${round.picture ? html`<img src=${address(round.picture)} alt="" />` : html`<${Icon} name="ball" />`}
                </span>
                <span class="ruling-words">
                  <strong class="clipped">${round.player ?? t("game.attackboll")}</strong>
                  <span>${BASKETS.map((basket) => round.counts[basket]).join(" · ")}</span>
                </span>
                ${markOf(round) && html`<span class="pill round-mark">${t(markOf(round))}</span>`}
                <span class="pill sunny">+${round.points}</span>
              </button>
            </li>
          `,
        )}
        ${!played.length && html`<li class="soft nothing-yet">${t("round.none_yet")}</li>`}
      </ol>
      ${shown && html`<${ResultPicture} amendable round=${shown} onClose=${() => setOpen(null)} />`}
    </section>
  `;
}

export function AttackbollTable({ app }) {
  const { state } = app;
  const { rounds, next_player: next } = state.attackboll;
  const round = shownRound(state.attackboll);
  const [open, setOpen] = useState(null);
  const playing = round && round.phase !== "done" ? round.player : next;
  const canEnd = rounds.at(-1)?.phase === "done" && !state.over && !state.game.demo;
  const look = canTakeOut(state, round) ? "" : undefined;
  const start =
    isByPhotos(state.camera) && !isTimed(round)
      ? html`<${NotByPhotos} app=${app} />`
      : html`<${StartOrStop} round=${round} player=${next} look=${look} />`;
  return html`
    <div class="game-layout wide-side">
      <div class="game-main">
        ${state.over && html`<${WinnerBanner} app=${app} />`}
        ${
          state.game.players.length > 0 &&
          html`
            <section class="card game-scores abreast" aria-label=${t("scores")}>
              <${Scoreboard} state=${state} playing=${[playing]} />
            </section>
          `
        }
        <${FieldView} app=${app} round=${round} />
        <${Rounds} rounds=${rounds} open=${open} setOpen=${setOpen} />
      </div>
      <div class="game-side">
        <section class="card game-now" aria-label=${t("game.attackboll")}>
          <${RoundPanel} app=${app} round=${round} player=${next} awaitsStart=${!state.over && !state.game.demo}>
            ${!state.over && start}
          <//>
        </section>
        <div class="row unbroken game-actions"><${UndoRedo} state=${state} /></div>
        ${canEnd && html`<${EndGame} state=${state} onOpenRound=${setOpen} />`}
      </div>
    </div>
  `;
}
