// Every saved game, to reopen, export or delete.
import { Icon } from "../../shared/icons.js";
import { Avatar } from "../../shared/players.js";
import { html, useState } from "../../shared/ui.js";
import { language, t } from "../../shared/words.js";
import { Button, LinkButton } from "../parts/controls.js";
import { Confirm } from "../parts/dialog.js";
import { Exports } from "../parts/exports.js";
import { post, send, useFetched } from "../requests.js";
import { goTo } from "../routing.js";

const PAGE = 12;

const when = (started) => new Date(started).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

function PastGame({ game, isCurrent, onDelete }) {
  const names = game.players.map((player) => player.name);
  const reopen = async () => (isCurrent || (await post(`/api/games/${game.id}/reopen`))) && goTo("");
  return html`
    <li class="card stack past-game">
      <div class="row apart unbroken">
        <div>
          <h2>${t(`game.${game.game}`)}</h2>
          <p class="small-print">${when(game.started)}</p>
        </div>
        <span class="pill ${isCurrent ? "good" : ""}">
          ${t(isCurrent ? "games.on_the_table" : game.over ? "games.finished" : "games.unfinished")}
        </span>
      </div>
      <ol class="stack tight">
        ${names.map(
          (name) => html`
            <li class="row unbroken">
              <${Avatar} name=${name} names=${names} />
              <span class="clipped">${name}</span>
              ${
                game.winners.includes(name) &&
                html`
                  <span class="pill sunny">
                    <${Icon} name="trophy" />
                    ${t("games.winner")}
                  </span>
                `
              }
              <strong>${game.scores[name]}</strong>
            </li>
          `,
        )}
      </ol>
      <div class="row unbroken">
        <${Button} look="grow" onClick=${reopen}>${t("games.open")}<//>
        ${onDelete && html`<${Button} icon="trash" look="danger" label=${t("delete")} onClick=${onDelete} />`}
      </div>
      <${Exports} game=${game} />
    </li>
  `;
}

export function PastGames({ app: { state, local } }) {
  const [offset, setOffset] = useState(0);
  const [deleted, setDeleted] = useState(0);
  const [doomed, setDoomed] = useState(null);
  const [list] = useFetched(`/api/games?offset=${offset}&limit=${PAGE}`, [deleted, state.connection, state.over]);
  async function remove() {
    const gone = await send("DELETE", `/api/games/${doomed.id}`);
    if (gone && list.games.length === 1) setOffset(Math.max(0, offset - PAGE));
    setDeleted(deleted + 1);
    return gone;
  }
  return html`
    <div class="page">
      <h1>${t("games.title")}</h1>
      ${
        list?.total === 0 &&
        html`
          <div class="drop-zone">
            <${Icon} name="trophy" />
            <p class="lead">${t("games.none")}</p>
            <${LinkButton} look="primary large" href="#/setup">${t("page.setup")}<//>
          </div>
        `
      }
      <ul class="cards">
        ${list?.games.map(
          (game) => html`
            <${PastGame}
              key=${game.id}
              game=${game}
              isCurrent=${game.id === state.game?.id}
              onDelete=${local && (() => setDoomed(game))}
            />
          `,
        )}
      </ul>
      ${
        list?.total > PAGE &&
        html`
          <div class="row apart">
            <${Button} icon="back" disabled=${!offset} onClick=${() => setOffset(offset - PAGE)}>${t("games.newer")}<//>
            <${Button} icon="next" disabled=${offset + PAGE >= list.total} onClick=${() => setOffset(offset + PAGE)}>
              ${t("games.older")}
            <//>
          </div>
        `
      }
      ${
        doomed &&
        html`
          <${Confirm}
            title=${t("games.delete")}
            action=${t("delete")}
            onConfirm=${remove}
            onClose=${() => setDoomed(null)}
          >
            ${t("games.delete_about", { game: t(`game.${doomed.game}`), when: when(doomed.started) })}
          <//>
        `
      }
    </div>
  `;
}
