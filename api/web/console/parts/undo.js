// Undo and Redo. Each says which entry it will act on, and names that entry to the referee.
import { html } from "../../shared/ui.js";
import { t, translated } from "../../shared/words.js";
import { post } from "../requests.js";
import { Button } from "./controls.js";

function entryWords({ type, player, correction }) {
  const what = correction ? t("entry.correction") : translated(`entry.${type}`, t("entry.other"));
  return player ? `${player}: ${what}` : what;
}

const Step = ({ action, entry, shortcut }) => html`
  <${Button}
    icon=${action}
    look="grow"
    disabled=${!entry}
    aria-label=${t(action)}
    aria-describedby=${entry ? `${action}-entry` : undefined}
    aria-keyshortcuts=${shortcut}
    onClick=${() => post(`/api/events/${entry.id}/${action}`)}
  >
    <span class="undo-words">${t(action)} ${entry && html`<small id="${action}-entry">${entryWords(entry)}</small>`}</span>
  <//>
`;

export const UndoRedo = ({ state }) => html`
  <${Step} action="undo" entry=${state.next_undo} shortcut="U" />
  <${Step} action="redo" entry=${state.next_redo} shortcut="R" />
`;

/** For a corrected event's dialog. */
export const TakeCorrectionBack = ({ state, id, onDone }) =>
  id in state.corrections &&
  html`
    <${Button} icon="undo" onClick=${() => onDone(post(`/api/events/${state.corrections[id]}/undo`))}>
      ${t("undo.correction")}
    <//>
  `;
