// Keyboard shortcuts. A key presses whichever button on the page names it in `aria-keyshortcuts`.
import { html } from "../shared/ui.js";
import { t } from "../shared/words.js";
import { Dialog } from "./parts/dialog.js";

const LISTED = {
  E: "end_turn",
  U: "undo",
  R: "redo",
  "1–9": "answer",
  A: "allow",
  S: "round",
  V: "view",
  M: "sound",
  "?": "help",
};

export function pressShortcut(event) {
  const typing = event.target.closest("input, select, textarea") || document.querySelector("dialog[open]");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...document.querySelectorAll("button[aria-keyshortcuts]:enabled")];
  buttons.find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
}

export const ShortcutsDialog = ({ onClose }) => html`
  <${Dialog} title=${t("shortcuts")} onClose=${onClose}>
    <dl class="shortcuts">
      ${Object.entries(LISTED).map(
        ([key, name]) => html`
          <dt><kbd>${key}</kbd></dt>
          <dd>${t(`shortcut.${name}`)}</dd>
        `,
      )}
    </dl>
  <//>
`;
