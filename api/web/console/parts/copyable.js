import { html, useRef } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "./controls.js";
import { toast } from "./toasts.js";

/** Text to take elsewhere, of one line or of so many `rows`. Where the browser allows no copying, it is left selected. */
export function Copyable({ label, text, look, rows }) {
  const Text = rows ? "textarea" : "input";
  const input = useRef();
  async function copy() {
    input.current.select();
    try {
      await navigator.clipboard.writeText(text);
      toast(t("copied"), "good");
    } catch {
      toast(t("copy_yourself"), "warning");
    }
  }
  return html`
    <div class="row unbroken">
      <${Text} ref=${input} rows=${rows} readonly aria-label=${label} value=${text} />
      <${Button} icon="copy" look=${look} aria-label="${t("copy")}: ${label}" onClick=${copy}>${t("copy")}<//>
    </div>
  `;
}
