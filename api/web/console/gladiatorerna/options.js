// The events and house rules of a new match.
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Field, Select, Switch } from "../parts/controls.js";

const EVENTS = ["Gatloppet", "Duellen", "Ringarna", "Väggen", "Rekylen", "Attackboll", "Hinderbanan"];

export function MatchOptions({ plan, change }) {
  const choices = [[undefined, t("match.whole")], ...EVENTS.map((title) => [title, t("match.only", { title })])];
  return html`
    <${Field} label=${t("match.events")}>
      <${Select}
        options=${choices}
        value=${plan.events[0]}
        onChange=${(title) => change({ events: title ? [title] : [] })}
      />
    <//>
    ${["everyone_challenges", "wrong_guess_moves", ...(plan.players.length === 2 ? ["both_climb"] : [])].map(
      (rule) => html`
        <${Switch}
          label=${t(rule)}
          hint=${t(`${rule}.hint`)}
          checked=${plan[rule]}
          onChange=${(on) => change({ [rule]: on })}
        />
      `,
    )}
  `;
}
