// What is seldom needed in a game of Robale.
import { namesOf } from "../../shared/players.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button, Field, Form, Select } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Exports } from "../parts/exports.js";
import { picturesInGame } from "../parts/piece.js";
import { SpeciesButtons } from "../parts/species-buttons.js";

export const SPECIES_EACH = 2;

function Adjust({ names, onDone }) {
  const { post } = useCorrecting();
  const [adjustment, setAdjustment] = useState({ player: names[0], points: "1", reason: "" });
  const change = (more) => setAdjustment({ ...adjustment, ...more });
  const save = () => onDone(post("/api/adjust", { ...adjustment, points: Number(adjustment.points) }));
  return html`
    <${Form} class="stack" onSubmit=${save}>
      <h3>${t("adjust")}</h3>
      <div class="field-pair">
        <${Field} label=${t("player")}>
          <${Select}
            options=${names.map((name) => [name, name])}
            value=${adjustment.player}
            onChange=${(player) => change({ player })}
          />
        <//>
        <${Field} label=${t("adjust.points")}>
          <input
            type="number"
            required
            min="-1000"
            max="1000"
            value=${adjustment.points}
            onInput=${(event) => change({ points: event.target.value })}
          />
        <//>
      </div>
      <div class="row unbroken bottom">
        <div class="grow">
          <${Field} label=${t("adjust.reason")}>
            <input
              required
              maxlength="200"
              value=${adjustment.reason}
              onInput=${(event) => change({ reason: event.target.value })}
            />
          <//>
        </div>
        <${Button} type="submit" look="primary">${t("save")}<//>
      </div>
    <//>
  `;
}

/** The advanced variant's choice: the first player's two species. A third pick replaces the oldest. */
export function SpeciesPicker({ picked, onChange, ...species }) {
  const toggle = (name) =>
    picked.includes(name) ? picked.filter((each) => each !== name) : [...picked, name].slice(-SPECIES_EACH);
  return html`<${SpeciesButtons} ...${species} chosen=${picked} onPick=${(name) => onChange(toggle(name))} />`;
}

function Advanced({ state, first, onDone }) {
  const { post } = useCorrecting();
  const { robale } = state;
  const [picked, setPicked] = useState(robale.picked);
  return html`
    <div class="stack">
      <h3>${t("advanced.pick", { name: first })}</h3>
      <${SpeciesPicker} palette=${robale.species} pictures=${picturesInGame(state)} picked=${picked} onChange=${setPicked} />
      <${Button}
        disabled=${picked.length !== SPECIES_EACH}
        onClick=${() => onDone(post("/api/pick", { species: picked }))}
      >
        ${t("advanced.use")}
      <//>
    </div>
  `;
}

export function MoreDialog({ state, onByHand, onClose }) {
  const { post } = useCorrecting();
  const names = namesOf(state);
  const closeAfter = async (work) => (await work) && onClose();
  const playing = state.robale.phase === "playing";
  return html`
    <${Dialog} title=${t("more")} onClose=${onClose}>
      <div class="row">
        <${Button} icon="plus" look="grow whole" onClick=${() => (onByHand(), onClose())}>${t("by_hand")}<//>
        <${Button} icon="clock" look="grow whole" onClick=${() => closeAfter(post("/api/last-round", { on: playing }))}>
          ${t(playing ? "last_round.call" : "last_round.cancel")}
        <//>
        <${Button}
          icon="flag"
          look="grow whole"
          disabled=${state.over}
          onClick=${() => closeAfter(post("/api/end-game"))}
        >
          ${t("end_game")}
        <//>
      </div>
      <hr />
      <${Adjust} names=${names} onDone=${closeAfter} />
      ${
        names.length === 2 &&
        html`
          <hr />
          <${Advanced} state=${state} first=${names[0]} onDone=${closeAfter} />
        `
      }
      ${
        !state.game.demo &&
        html`
          <hr />
          <${Exports} game=${state.game} />
        `
      }
    <//>
  `;
}
