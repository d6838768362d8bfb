// Putting a game of Robale right in the viewer, with the table's own controls.
import { Board } from "../../shared/board.js";
import { sceneOfGame } from "../../shared/scene.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { UndoRedo } from "../parts/undo.js";
import { ByHandDialog } from "./by-hand.js";
import { History } from "./history.js";
import { MoreDialog } from "./more.js";
import { OpenMatters } from "./referee-says.js";

function MissedTile({ state, onClose }) {
  const [cell, setCell] = useState(null);
  if (cell) return html`<${ByHandDialog} state=${state} cell=${cell} onClose=${onClose} />`;
  return html`
    <${Dialog} wide title=${t("viewer.where")} onClose=${onClose}>
      <div class="viewer-stage stage-board"><${Board} scene=${sceneOfGame(state, [])} onPickFree=${setCell} /></div>
    <//>
  `;
}

export function RobaleCorrections({ state }) {
  const { post } = useCorrecting();
  const [more, setMore] = useState(false);
  const [byHand, setByHand] = useState(false);
  return html`
    <${OpenMatters} state=${state} />
    <${History} state=${state} />
    <div class="row">
      <${UndoRedo} state=${state} />
      ${!state.over && html`<${Button} icon="flag" onClick=${() => post("/api/end-game")}>${t("end_game")}<//>`}
      <${Button} icon="more" label=${t("more")} onClick=${() => setMore(true)} />
    </div>
    ${more && html`<${MoreDialog} state=${state} onByHand=${() => setByHand(true)} onClose=${() => setMore(false)} />`}
    ${byHand && html`<${MissedTile} state=${state} onClose=${() => setByHand(false)} />`}
  `;
}
