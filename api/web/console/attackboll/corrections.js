// Putting an evening of Attackboll right in the viewer, with the table's own controls.
import { html, useState } from "../../shared/ui.js";
import { UndoRedo } from "../parts/undo.js";
import { EndGame } from "./end-game.js";
import { Rounds } from "./table.js";

export function AttackbollCorrections({ state }) {
  const { rounds } = state.attackboll;
  const [open, setOpen] = useState(null);
  const canEnd = rounds.at(-1)?.phase === "done" && !state.over;
  return html`
    <${Rounds} rounds=${rounds} open=${open} setOpen=${setOpen} />
    <div class="row">
      <${UndoRedo} state=${state} />
      ${canEnd && html`<${EndGame} state=${state} onOpenRound=${setOpen} />`}
    </div>
  `;
}
