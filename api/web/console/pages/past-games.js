// The players' table, and every saved game: to look through, correct, reopen, export or delete.
import { Icon } from "../../shared/icons.js";
import { Avatar, rememberColours } from "../../shared/players.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button, LinkButton } from "../parts/controls.js";
import { Confirm } from "../parts/dialog.js";
import { Exports } from "../parts/exports.js";
import { post, send, useFetched } from "../requests.js";
import { goTo } from "../routing.js";
import { Imports } from "./imports.js";
import { Records, useRecords } from "./records.js";
import { Viewer, when } from "./viewer.js";

const PAGE = 12;

function PastGame({ game, isCurrent, onOpen, onDelete }) {
  const names = game.players.map((player) => player.name);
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
        <${LinkButton} look="grow" href="#/games/${game.id}">${t("viewer")}<//>
        <${Button} look="grow" onClick=${onOpen}>${t("games.open")}<//>
        ${onDelete && html`<${Button} icon="trash" look="danger" label=${t("delete")} onClick=${onDelete} />`}
      </div>
      <${Exports} game=${game} />
    </li>
  `;
}

async function reopen(game) {
  const opened = await post(`/api/games/${game.id}/reopen`);
  if (opened) goTo("");
  return opened;
}

function GameList({ app: { state, local } }) {
  const [wanted, setWanted] = useState(null);
  const [offset, setOffset] = useState(0);
  const [changes, setChanges] = useState(0);
  const [doomed, setDoomed] = useState(null);
  const reasons = [changes, state.connection, state.over];
  const [list] = useFetched(`/api/games?offset=${offset}&limit=${PAGE}`, reasons);
  const records = useRecords(reasons);
  rememberColours(records.table?.colours);
  function open(game) {
    if (game.id === state.game?.id) return goTo("");
    return state.game && !state.game.demo && !state.over ? setWanted(game) : reopen(game);
  }
  async function remove() {
    const gone = await send("DELETE", `/api/games/${doomed.id}`);
    if (gone && list.games.length === 1) setOffset(Math.max(0, offset - PAGE));
    setChanges(changes + 1);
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
      <${Imports} connection=${state.connection} onKept=${() => setChanges(changes + 1)} />
      ${list?.total > 0 && records.table && html`<${Records} ...${records} />`}
      <ul class="cards">
        ${list?.games.map(
          (game) => html`
            <${PastGame}
              key=${game.id}
              game=${game}
              isCurrent=${game.id === state.game?.id}
              onOpen=${() => open(game)}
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
        wanted &&
        html`
          <${Confirm}
            title=${t("games.replace")}
            action=${t("games.open")}
            onConfirm=${() => reopen(wanted)}
            onClose=${() => setWanted(null)}
          >
            ${t("games.replace_about")}
          <//>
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

/** A game's id as the `step` opens the viewer. */
export const PastGames = ({ app, step }) =>
  step ? html`<${Viewer} key=${step} state=${app.state} id=${step} />` : html`<${GameList} app=${app} />`;
