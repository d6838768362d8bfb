// Putting a match right in the viewer, with the table's own controls.
import { currentHeat } from "../../shared/roles.js";
import { html } from "../../shared/ui.js";
import { listed } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { UndoRedo } from "../parts/undo.js";
import { EntryForm } from "./entry-form.js";
import { Programme } from "./programme.js";

export function MatchCorrections({ state }) {
  const { post } = useCorrecting();
  const match = state.gladiatorerna;
  const heat = currentHeat(match);
  const enter = (answers) => post("/api/match/steps", { heat: heat.number, answers });
  return html`
    <${Programme} match=${match} state=${state} />
    ${
      heat &&
      html`
        <section class="card stack" aria-label=${heat.event.title}>
          <h2>${[heat.event.title, listed(heat.roles.challengers)].filter(Boolean).join(": ")}</h2>
          <${EntryForm} key="${heat.number} ${heat.steps.length}" form=${heat.form} heat=${heat} onSubmit=${enter} />
        </section>
      `
    }
    <div class="row"><${UndoRedo} state=${state} /></div>
  `;
}
