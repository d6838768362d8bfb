// Ending an evening of Attackboll names a winner, so it first asks about whatever could change who that is.
import { isUnfilmed } from "../../shared/round.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";

/** The key of the words that say why a round's count is not settled, if it is not. */
export const markOf = (round) => round.unsure.length > 0 && (isUnfilmed(round) ? "round.unfilmed" : "round.unsure");

export function EndGame({ state, onOpenRound }) {
  const { post } = useCorrecting();
  const [asking, setAsking] = useState(false);
  const { rounds } = state.attackboll;
  const open = rounds.filter(markOf);
  const turns = state.game.players.map(({ name }) => [name, rounds.filter(({ player }) => player === name).length]);
  const behind = turns.filter(([, count]) => count < Math.max(...turns.map(([, most]) => most)));
  const end = () => post("/api/end-game");
  const close = () => setAsking(false);
  return html`
    <${Button} icon="trophy" look="plain" onClick=${open.length || behind.length ? () => setAsking(true) : end}>
      ${t("end_game")}
    <//>
    ${
      asking &&
      html`
        <${Dialog} title=${t("ending.title")} onClose=${close}>
          ${behind.map(([name, count]) => html`<p>${t(count ? "ending.fewer" : "ending.not_played", { name })}</p>`)}
          ${open.map(
            (round) => html`
              <div class="row apart">
                <span>
                  ${t("ending.round", { number: rounds.indexOf(round) + 1 })}${round.player && ` (${round.player})`}:
                  ${" "}${t(markOf(round))}
                </span>
                <${Button} onClick=${() => (close(), onOpenRound(round.id))}>${t("ending.check")}<//>
              </div>
            `,
          )}
          <div class="row end">
            <${Button} onClick=${close}>${t("ending.play_on")}<//>
            <${Button} look="primary" onClick=${async () => (await end()) && close()}>${t("ending.anyway")}<//>
          </div>
        <//>
      `
    }
  `;
}
