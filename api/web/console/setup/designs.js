// Each design of a taught set beside what was understood of it. A correction fixes every copy.
import { address } from "../../shared/api.js";
import { TilePicture } from "../../shared/tile.js";
import { classes, html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { TileEditor } from "../parts/tile-editor.js";
import { pathTo, send } from "../requests.js";

function DesignDialog({ design, palette, onChanged, onClose }) {
  const [fragments, setFragments] = useState(design.fragments ?? []);
  const path = pathTo("set/designs", design.name);
  const closeAfter = async (work) => onChanged(await work) && onClose();
  return html`
    <${Dialog} title=${t("design.correct")} onClose=${onClose}>
      <${TileEditor}
        fragments=${fragments}
        palette=${palette}
        picture=${address(design.picture)}
        onChange=${setFragments}
      />
      <div class="row apart">
        <${Button} icon="trash" look="danger" onClick=${() => closeAfter(send("DELETE", path))}>${t("design.drop")}<//>
        <${Button} icon="check" look="primary" onClick=${() => closeAfter(send("PUT", path, { fragments }))}>
          ${t("design.right")}
        <//>
      </div>
    <//>
  `;
}

export function Designs({ set, onChanged }) {
  const [open, setOpen] = useState(null);
  return html`
    <h2>
      ${t("designs", { count: set.designs.length })}
      <span class="small-print">${t("designs.about")}</span>
    </h2>
    <ul class="designs">
      ${set.designs.map(
        (design) => html`
          <li key=${design.name}>
            <button
              type="button"
              class=${classes("choice design", design.unsure && "unsure")}
              onClick=${() => setOpen(design)}
            >
              <img src=${address(design.picture)} alt=${design.name} loading="lazy" />
              <${TilePicture} fragments=${design.fragments ?? []} palette=${set.species} />
              <span class="small-print">${t("design.copies", { count: design.copies })}</span>
              ${design.unsure && html`<span class="pill asking">${t("design.unsure")}</span>`}
            </button>
          </li>
        `,
      )}
    </ul>
    ${
      open &&
      html`
        <${DesignDialog} design=${open} palette=${set.species} onChanged=${onChanged} onClose=${() => setOpen(null)} />
      `
    }
  `;
}
