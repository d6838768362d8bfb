// Any game, move by move, to look through and to correct. The game in play goes on undisturbed.
import { SpeciesBadge } from "../../shared/species.js";
import { html, useState } from "../../shared/ui.js";
import { language, t } from "../../shared/words.js";
import { Correcting } from "../correcting.js";
import { GAMES } from "../games.js";
import { Button, LinkButton } from "../parts/controls.js";
import { Exports } from "../parts/exports.js";
import { Moves, movesOf } from "../parts/moves.js";
import { ReportButton } from "../parts/report.js";
import { toast } from "../parts/toasts.js";
import { post, useFetched } from "../requests.js";
import { Chapters } from "./chapters.js";

export const when = (started) =>
  new Date(started).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

async function replayWorm(game, event, nth) {
  if (await post("/api/replay-worm", { game, event, nth })) toast(t("viewer.replaying"), "good");
}

function MoveActions({ move, game }) {
  const [amending, setAmending] = useState(null);
  const { id } = game.game;
  const { Amend } = GAMES[game.game.game];
  return html`
    ${Amend && html`<${Button} icon="edit" onClick=${() => setAmending(move.id)}>${t("amend")}<//>`}
    ${move.worms.map(
      (worm, nth) => html`
        <${Button} icon="broadcast" onClick=${() => replayWorm(id, move.id, nth)}>
          ${t("viewer.replay")} <${SpeciesBadge} name=${worm.species} palette=${game.robale.species} />
        <//>
      `,
    )}
    <${ReportButton} game=${id} event=${move.id} />
    ${amending && html`<${Amend} state=${game} id=${amending} onClose=${() => setAmending(null)} />`}
  `;
}

function Game({ game, isLive, newest }) {
  const moves = movesOf(game);
  const { Corrections } = GAMES[game.game.game];
  const actions = (move) => html`<${MoveActions} move=${move} game=${game} />`;
  const corrections =
    Corrections &&
    html`
      <section class="stack corrections" aria-label=${t("viewer.correct")}>
        <div>
          <h2>${t("viewer.correct")}</h2>
          <p class="soft">${t(isLive ? "viewer.on_air" : "viewer.off_air")}</p>
        </div>
        <${Corrections} state=${game} />
      </section>
    `;
  if (!moves.length) return html`<p class="lead">${t("viewer.empty")}</p>${corrections}`;
  return html`
    <${Moves} game=${game} moves=${moves} actions=${actions}>${corrections}<//>
    <${Chapters} id=${game.game.id} newest=${newest} />
  `;
}

export function Viewer({ state, id }) {
  const isLive = ["current", state.game?.id].includes(id);
  const [changes, setChanges] = useState(0);
  const newest = `${changes} ${isLive && [state.game?.id, state.show.calls.at(-1)?.n, state.questions.length]}`;
  const [game, setGame] = useFetched(`/api/games/${encodeURIComponent(id)}/view`, [newest, state.connection]);
  const changed = (answer) => (setGame(answer), setChanges((count) => count + 1));
  return html`
    <div class="page">
      <div class="row">
        <${LinkButton} icon="back" href="#/games">${t("page.games")}<//>
        <h1>${game && `${t(`game.${game.game.game}`)} · ${when(game.game.started)}`}</h1>
        ${isLive && html`<span class="pill good">${t("games.on_the_table")}</span>`}
        ${game?.questions.length > 0 && html`<span class="pill sunny">${t("viewer.questions", { count: game.questions.length })}</span>`}
      </div>
      ${
        game &&
        html`
          <${Correcting} game=${game.game.id} onChanged=${changed}>
            <${Game} game=${game} isLive=${isLive} newest=${newest} />
          <//>
          <${Exports} game=${game.game} />
        `
      }
    </div>
  `;
}
