// The variants and house rules of a new game of Robale.
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Field, Note, Switch } from "../parts/controls.js";
import { picturesInSet } from "../parts/piece.js";
import { useFetched } from "../requests.js";
import { SPECIES_EACH, SpeciesPicker } from "./more.js";

function Advanced({ plan, change }) {
  const [set] = useFetched("/api/set");
  const [on, setOn] = useState(plan.picked.length > 0);
  const palette = set?.species ?? {};
  const younger = plan.players[0].name || t("players.nth", { number: 1 });
  return html`
    <${Switch}
      label=${t("advanced")}
      hint=${t("advanced.hint")}
      checked=${on}
      onChange=${(checked) => (setOn(checked), change({ picked: [] }))}
    />
    ${
      on &&
      html`
        <h3>${t("advanced.pick", { name: younger })}</h3>
        <${SpeciesPicker}
          palette=${palette}
          pictures=${picturesInSet(set)}
          picked=${plan.picked}
          onChange=${(picked) => change({ picked })}
        />
        ${plan.picked.length < SPECIES_EACH && html`<${Note} tone="warning">${t("advanced.unpicked")}<//>`}
        ${set?.kind === "none" && html`<p class="small-print">${t("advanced.later")}</p>`}
      `
    }
  `;
}

export const RobaleOptions = ({ plan, change }) => html`
  ${plan.players.length === 2 && html`<${Advanced} plan=${plan} change=${change} />`}
  <${Switch}
    label=${t("dead_ends")}
    hint=${t("dead_ends.hint")}
    checked=${plan.dead_ends_allowed}
    onChange=${(allowed) => change({ dead_ends_allowed: allowed })}
  />
  <${Field} label=${t("deck")}>
    <input
      type="number"
      required
      min="11"
      max="2000"
      value=${plan.deck}
      onChange=${(event) => change({ deck: Number(event.target.value) })}
    />
  <//>
`;
