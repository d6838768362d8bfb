// Saving a report of a mistake. Its owner sees every picture in it first, and nothing is sent anywhere.
import { address } from "../../shared/api.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { post, upload } from "../requests.js";
import { Button, Field, Note } from "./controls.js";
import { Dialog } from "./dialog.js";
import { saveAs } from "./files.js";
import { toast } from "./toasts.js";

async function zipped({ id }, note) {
  const asking = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ note }) };
  const response = await fetch(address(`/api/reports/${id}/zip`), asking).catch(() => null);
  return response?.ok ? response.blob() : null;
}

function ReportDialog({ draft, onClose }) {
  const [note, setNote] = useState("");
  const pictures = Object.entries(draft.pictures);
  async function save() {
    const file = await zipped(draft, note);
    if (!file) return toast(t("message.no_such_report"));
    saveAs(draft.name, file);
    onClose();
    return toast(t("report.saved"), "good");
  }
  return html`
    <${Dialog} title=${t("report")} wide onClose=${onClose}>
      <p>${t(pictures.length ? "report.about" : "report.no_pictures")}</p>
      <div class="report-pictures">
        ${pictures.map(
          ([name, path]) => html`
            <figure>
              <img src=${address(path)} alt="" />
              <figcaption class="small-print">${pictures.length > 1 && t(`report.${name}`)}</figcaption>
            </figure>
          `,
        )}
      </div>
      ${draft.close_up && pictures.length > 0 && html`<${Note} tone="warning">${t("report.close_up")}<//>`}
      <${Field} label=${t("report.note")} hint=${t("report.files", { files: draft.files.join(", ") })}>
        <input maxlength="2000" value=${note} onInput=${({ target }) => setNote(target.value)} />
      <//>
      <div class="row end">
        <${Button} onClick=${onClose}>${t("cancel")}<//>
        <${Button} icon="download" look="primary" onClick=${save}>${t("report.save")}<//>
      </div>
    <//>
  `;
}

/** On an `event` or a round of a `game`, which is the current one unless named; or else on a `photo`. */
export function ReportButton({ event, game, photo, deadEnds = false }) {
  const [draft, setDraft] = useState(null);
  const gather = () =>
    photo
      ? upload(`/api/reports/photo?dead_ends_allowed=${deadEnds}`, "photo", [photo])
      : post("/api/reports", { game, event });
  return html`
    <${Button} icon="download" look="plain" onClick=${async () => setDraft(await gather())}>${t("report")}<//>
    ${draft && html`<${ReportDialog} draft=${draft} onClose=${() => setDraft(null)} />`}
  `;
}
