// For the players who want it: where the tile that they hold beside the board would fit. Never on the overlay.
import { request } from "../../shared/api.js";
import { namesOf } from "../../shared/players.js";
import { html, useEffect, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button, Note, Switch } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { send } from "../requests.js";

/** Each answer may take a scan, which must leave the referee room to follow the game. */
const PAUSE_MS = 1200;
const NOTHING = { tile: null, cells: [] };

/** The tile beside the board and the cells where it fits, while it is the turn of a player with hints on. */
export function usePlaces(state) {
  const [places, setPlaces] = useState(NOTHING);
  const wanted = state.show.hints.includes(state.turn) && state.camera.status === "ok";
  useEffect(() => {
    let asking = wanted;
    setPlaces(NOTHING);
    (async () => {
      while (asking) {
        const answer = document.hidden ? NOTHING : await request("GET", "/api/places").catch(() => NOTHING);
        if (asking) setPlaces(answer);
        await new Promise((waited) => setTimeout(waited, PAUSE_MS));
      }
    })();
    return () => (asking = false);
  }, [wanted, state.turn, state.events.length]);
  return places;
}

export function PlacesNote({ places: { tile, cells } }) {
  if (!tile) return null;
  if (tile.unsure) return html`<${Note} tone="asking">${t("hints.unsure")}<//>`;
  return html`
    <${Note} tone=${cells.length ? "good" : "warning"}>
      ${cells.length ? t("hints.fits", { count: cells.length }) : t("hints.nowhere")}
    <//>
  `;
}

function HintsDialog({ state, onClose }) {
  return html`
    <${Dialog} title=${t("hints")} onClose=${onClose}>
      <p>${t("hints.about")}</p>
      ${namesOf(state).map(
        (player) => html`
          <${Switch}
            label=${player}
            checked=${state.show.hints.includes(player)}
            onChange=${(on) => send("PUT", "/api/hints", { player, on })}
          />
        `,
      )}
    <//>
  `;
}

/** The two kinds of help that a table can ask for. */
export function HelpButtons({ state, notepad, onNotepad }) {
  const [choosing, setChoosing] = useState(false);
  if (state.game.demo) return null;
  return html`
    <div class="row table-help">
      <${Button} icon=${notepad ? "board" : "edit"} look="plain grow whole" onClick=${() => onNotepad(!notepad)}>
        ${t(notepad ? "notepad.leave" : "notepad")}
      <//>
      ${
        !notepad &&
        state.camera.status !== "none" &&
        html`<${Button} icon="star" look="plain grow whole" onClick=${() => setChoosing(true)}>${t("hints")}<//>`
      }
    </div>
    ${choosing && html`<${HintsDialog} state=${state} onClose=${() => setChoosing(false)} />`}
  `;
}
