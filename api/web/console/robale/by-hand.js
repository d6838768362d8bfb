// Entering a tile that the camera never saw.
import { namesOf } from "../../shared/players.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button, Field, Select } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { TileEditor } from "../parts/tile-editor.js";
import { Labelled } from "./amend.js";
import { whatHappened } from "./rulings.js";

export function ByHandDialog({ state, cell, onClose }) {
  const { post } = useCorrecting();
  const [fragments, setFragments] = useState([]);
  const [player, setPlayer] = useState(state.turn ?? namesOf(state)[0]);
  // An empty editor is far more often a slip than a blank tile.
  const [blank, setBlank] = useState(false);
  const [before, setBefore] = useState(null);
  const recent = state.events.filter((event) => event.type === "place").reverse();
  const moments = recent.map((event, back) => [
    event.id,
    t("by_hand.before", { count: back + 1, what: `${event.player}: ${whatHappened(event)}` }),
  ]);
  const lay = async () => (await post("/api/tiles", { cell, fragments, player, before })) && onClose();

  return html`
    <${Dialog} title=${t("by_hand")} onClose=${onClose}>
      <${TileEditor} fragments=${fragments} palette=${state.robale.species} onChange=${setFragments} />
      ${
        state.tiles.length > 0 &&
        html`
          <${Labelled}
            label=${t("amend.who")}
            value=${player}
            options=${namesOf(state).map((name) => [name, name])}
            onChange=${setPlayer}
          />
        `
      }
      ${
        moments.length > 0 &&
        html`
          <${Field} label=${t("by_hand.when")}>
            <${Select} options=${[[null, t("by_hand.now")], ...moments]} value=${before} onChange=${setBefore} />
          <//>
        `
      }
      <div class="row end">
        ${!fragments.length && html`<${Button} look="plain" aria-pressed=${blank} onClick=${() => setBlank(!blank)}>${t("by_hand.blank")}<//>`}
        <${Button} icon="check" look="primary" disabled=${!fragments.length && !blank} onClick=${lay}>
          ${t("by_hand.lay")}
        <//>
      </div>
    <//>
  `;
}
