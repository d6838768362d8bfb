import { address } from "../../shared/api.js";
import { html, useState } from "../../shared/ui.js";
import { language, t } from "../../shared/words.js";
import { Button, Field, LinkButton, Switch } from "./controls.js";
import { Dialog } from "./dialog.js";

const FORMATS = ["sheet", "csv", "json"];

/** Polish and Swedish Excel split a CSV file at semicolons. */
const style = () => `lang=${language()}&separator=${language() === "en" ? "comma" : "semicolon"}`;

function PageDialog({ game, onClose }) {
  const [title, setTitle] = useState("");
  const [pictures, setPictures] = useState(false);
  const query = new URLSearchParams({ format: "html", lang: language(), title, pictures });
  return html`
    <${Dialog} title=${t("export.html")} onClose=${onClose}>
      <p>${t("published.about")}</p>
      <${Field} label=${t("published.title")} hint=${t("published.title_hint")}>
        <input maxlength="200" value=${title} onInput=${({ target }) => setTitle(target.value)} />
      <//>
      <${Switch}
        label=${t("published.pictures")}
        hint=${t("published.pictures_hint")}
        checked=${pictures}
        onChange=${setPictures}
      />
      <div class="row end">
        <${LinkButton} icon="download" look="primary" download="" href=${address(`/api/games/${game.id}/export?${query}`)}>
          ${t("published.save")}
        <//>
      </div>
    <//>
  `;
}

export function Exports({ game }) {
  const [publishing, setPublishing] = useState(false);
  return html`
    <div class="row" role="group" aria-label=${t("export")}>
      <${Button} icon="download" look="plain" onClick=${() => setPublishing(true)}>${t("export.html")}<//>
      ${FORMATS.map(
        (format) => html`
          <${LinkButton}
            icon="download"
            look="plain"
            download=""
            href=${address(`/api/games/${game.id}/export?format=${format}&${style()}`)}
          >
            ${t(`export.${format}`)}
          <//>
        `,
      )}
    </div>
    ${publishing && html`<${PageDialog} game=${game} onClose=${() => setPublishing(false)} />`}
  `;
}
