// A game of Robale at the table.
import { Board } from "../../shared/board.js";
import { Marks } from "../../shared/marks.js";
import { sceneOfGame } from "../../shared/scene.js";
import { OwnSpecies } from "../../shared/species.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { CameraView, hasPicture, isByPhotos } from "../parts/camera.js";
import { Button } from "../parts/controls.js";
import { Advice, Scoreboard, UndoRedo } from "../parts/game-parts.js";
import { post } from "../requests.js";
import { BoxOffer } from "./box-offer.js";
import { ByHandDialog } from "./by-hand.js";
import { HelpButtons, PlacesNote, usePlaces } from "./hints.js";
import { History } from "./history.js";
import { MoreDialog } from "./more.js";
import { EndNotedGame, Notepad, useNotepad } from "./notepad.js";
import { RefereeSays } from "./referee-says.js";
import { ScoreSheet } from "./score-sheet.js";
import { TurnPhoto } from "./turn-photo.js";

const NEXT_VIEW = { both: "camera", camera: "board", board: "both" };

/** The most that the camera's picture is enlarged to fill its pane, and the room kept beside the board, as a share. */
const MOST_ZOOM = 1.45;
const ELBOW_ROOM = 0.1;

/** The picture's sides are cut off only as far as they hold no tile of the board. */
function zoomFor(tiles, [width]) {
  const reach = Math.max(0, ...tiles.flatMap((tile) => tile.corners.map(([x]) => Math.abs(x / width - 0.5))));
  return Math.max(1, Math.min(MOST_ZOOM, 0.5 / (reach + ELBOW_ROOM))).toFixed(1);
}

function Stage({ app, placing, onPick }) {
  const { state, preferences, prefer } = app;
  const places = usePlaces(state);
  const scene = { ...sceneOfGame(state, app.news), places: places.cells };
  const canChoose = hasPicture(state.camera) && !placing;
  // Places are lit on the redrawn board, so it must be in sight.
  const preferred = places.cells.length && preferences.view === "camera" ? "both" : preferences.view;
  const view = canChoose ? preferred : "board";
  return html`
    <section class="card stage view-${view}" aria-label=${t("page.table")}>
      ${
        view !== "board" &&
        html`
          <div
            class="stage-camera"
            style=${{ "--zoom": view === "both" ? zoomFor(state.tiles, state.camera.size) : "1" }}
          >
            <${CameraView} app=${app}><${Marks} scene=${scene} size=${state.camera.size} /><//>
          </div>
        `
      }
      ${
        view !== "camera" &&
        html`<div class="stage-board"><${Board} scene=${scene} onPickFree=${placing ? onPick : undefined} /></div>`
      }
      <div class="stage-advice"><${PlacesNote} places=${places} /><${Advice} messages=${state.advice.filter((each) => each.code !== "unrecorded").slice(0, 1)} /></div>
      ${
        canChoose &&
        html`
          <${Button}
            look="stage-switch"
            icon=${view === "camera" ? "board" : "camera"}
            aria-keyshortcuts="V"
            label=${t(`view.${NEXT_VIEW[view]}`)}
            onClick=${() => prefer({ view: NEXT_VIEW[view] })}
          />
        `
      }
    </section>
  `;
}

function StackLeft({ robale: { tiles_left: left, deck, phase } }) {
  return html`
    <div class="stack-left">
      <span>${t("tiles_left", { count: left })}</span>
      ${
        phase === "last_round"
          ? html`<span class="pill sunny">${t("last_round")}</span>`
          : html`<span class="gauge" style=${{ "--share": `${(100 * left) / deck}%` }} />`
      }
    </div>
  `;
}

const EndTurn = ({ state }) => html`
  <${Button}
    icon="next"
    look="primary large"
    aria-keyshortcuts="E"
    disabled=${state.over || !state.tiles.length}
    onClick=${() => post("/api/end-turn", { player: state.turn })}
  >
    ${t(state.robale.laid_this_turn ? "end_turn" : "pass")}
  <//>
`;

export function RobaleTable({ app }) {
  const { state } = app;
  const [byHand, setByHand] = useState(false);
  const [cell, setCell] = useState(null);
  const [more, setMore] = useState(false);
  const [notepad, setNotepad] = useNotepad(state);
  // With no camera, tapping a free place is the only way to play.
  const placing = byHand || (state.camera.status === "none" && !state.over);
  const refereed = html`
    <${RefereeSays} app=${app} placing=${placing} onStopPlacing=${byHand ? () => setByHand(false) : undefined} />
    ${isByPhotos(state.camera) && html`<${TurnPhoto} app=${app} />`}
    <${Stage} app=${app} placing=${placing} onPick=${setCell} />
  `;
  return html`
    <div class="game-layout">
      <div class="game-main">
        ${notepad ? html`<${Notepad} app=${app} />` : refereed}
        <${History} state=${state} />
      </div>
      <div class="game-side">
        <section class="card stack game-scores" aria-label=${t("scores")}>
          <${Scoreboard} state=${state} tagOf=${(name) => html`<${OwnSpecies} name=${name} state=${state} />`} />
          <${StackLeft} robale=${state.robale} />
          ${state.ends_in_s > 0 && html`<p class="note warning" role="timer">${t("ends_in", { count: state.ends_in_s })}</p>`}
        </section>
        <div class="stack tight game-actions">
          <${notepad ? EndNotedGame : EndTurn} state=${state} />
          <div class="row unbroken">
            <${UndoRedo} state=${state} />
            <${Button} icon="more" label=${t("more")} onClick=${() => setMore(true)} />
          </div>
          <${HelpButtons} state=${state} notepad=${notepad} onNotepad=${setNotepad} />
          ${!state.game.demo && html`<${BoxOffer} state=${state} />`}
        </div>
        <${ScoreSheet} state=${state} />
      </div>
      ${
        cell && html`<${ByHandDialog} state=${state} cell=${cell} onClose=${() => (setCell(null), setByHand(false))} />`
      }
      ${
        more && html`<${MoreDialog} state=${state} onByHand=${() => setByHand(true)} onClose=${() => setMore(false)} />`
      }
    </div>
  `;
}
