// Undo and Redo. Each says which entry it will act on, and names that entry to the referee.
import { html } from "../../shared/ui.js";
import { t, translated } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button } from "./controls.js";

const pickedWords = (pick, what) => (pick ? t(`entry.${pick}`, { what }) : what);

const EntryWords = ({ entry: { type, player, correction, pick }, id }) => html`
  <small id=${id} aria-hidden="true">
    ${player && html`<span class="clipped">${player}:</span>`}
    <span class="clipped">${pickedWords(pick, correction ? t("entry.correction") : translated(`entry.${type}`, t("entry.other")))}</span>
  </small>
`;

function Step({ action, entry, shortcut }) {
  const { post } = useCorrecting();
  return html`
    <${Button}
      icon=${action}
      look="grow undo"
      disabled=${!entry}
      aria-describedby=${entry ? `${action}-entry` : undefined}
      aria-keyshortcuts=${shortcut}
      onClick=${() => post(`/api/events/${entry.id}/${action}`)}
    >
      <span class="undo-words">${t(action)} ${entry && html`<${EntryWords} entry=${entry} id="${action}-entry" />`}</span>
    <//>
  `;
}

export const UndoRedo = ({ state }) => html`
  <${Step} action="undo" entry=${state.next_undo} shortcut="U" />
  <${Step} action="redo" entry=${state.next_redo} shortcut="R" />
`;

/** For a corrected event's dialog. */
export function TakeCorrectionBack({ state, id, onDone }) {
  const { post } = useCorrecting();
  if (!(id in state.corrections)) return null;
  return html`
    <${Button} icon="undo" onClick=${() => onDone(post(`/api/events/${state.corrections[id]}/undo`))}>
      ${t("undo.correction")}
    <//>
  `;
}
