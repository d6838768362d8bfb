// The species of a taught set, to be renamed, or joined where the light made two out of one.
import { SpeciesBadge, speciesName } from "../../shared/species.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button, Field, Form } from "../parts/controls.js";
import { Confirm, Dialog } from "../parts/dialog.js";
import { WormPicture } from "../parts/piece.js";
import { pathTo, send } from "../requests.js";

const LONGEST_NAME = 40;

const Choices = ({ names, palette, pictures, onPick }) => html`
  <div class="row species-buttons">
    ${names.map(
      (name) => html`
        <${Button} key=${name} aria-label=${speciesName(name)} onClick=${() => onPick(name)}>
          <${WormPicture} of=${pictures[name]} />
          <${SpeciesBadge} name=${name} palette=${palette} />
          ${speciesName(name)}
        <//>
      `,
    )}
  </div>
`;

function SpeciesDialog({ species, palette, pictures, onChanged, onRenamed, onClose }) {
  const [typed, setTyped] = useState(speciesName(species));
  const [twin, setTwin] = useState(null);
  const others = Object.keys(palette).filter((name) => name !== species);

  async function rename(name) {
    const changed = onChanged(await send("PUT", pathTo("set/species", species), { name }));
    if (changed) onRenamed(species, name);
    return changed;
  }

  async function save() {
    const name = typed.trim();
    const taken = others.find((other) => [other, speciesName(other)].includes(name));
    if (taken) setTwin(taken);
    else if (name === speciesName(species) || (await rename(name))) onClose();
  }

  if (twin) {
    return html`
      <${Confirm} title=${t("species")} action=${t("species.join")} onConfirm=${() => rename(twin)} onClose=${onClose}>
        ${t("species.join_about", { first: speciesName(species), second: speciesName(twin) })}
      <//>
    `;
  }
  return html`
    <${Dialog} title=${speciesName(species)} onClose=${onClose}>
      <${Form} class="row unbroken bottom" onSubmit=${save}>
        <${WormPicture} of=${pictures[species]} />
        <div class="grow">
          <${Field} label=${t("species.name")}>
            <input required maxlength=${LONGEST_NAME} value=${typed} onInput=${({ target }) => setTyped(target.value)} />
          <//>
        </div>
        <${Button} type="submit" look="primary">${t("save")}<//>
      <//>
      ${
        others.length > 0 &&
        html`
          <p>${t("species.same_as")}</p>
          <${Choices} names=${others} palette=${palette} pictures=${pictures} onPick=${setTwin} />
        `
      }
    <//>
  `;
}

export function SpeciesList({ palette, pictures, ...handlers }) {
  const [open, setOpen] = useState(null);
  if (!Object.keys(palette).length) return null;
  return html`
    <h2>
      ${t("species")}
      <span class="small-print">${t("species.about")}</span>
    </h2>
    <${Choices} names=${Object.keys(palette)} palette=${palette} pictures=${pictures} onPick=${setOpen} />
    ${
      open &&
      html`<${SpeciesDialog} species=${open} palette=${palette} pictures=${pictures} ...${handlers} onClose=${() => setOpen(null)} />`
    }
  `;
}
