import { SpeciesBadge, allSpecies, speciesName } from "../../shared/species.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "./controls.js";
import { WormPicture } from "./piece.js";

const SPECIES_IN_A_BOX = 4;

/** The set's own species, with other colours a tap away in case one was missed. */
export function SpeciesButtons({ palette, pictures = {}, chosen, onPick }) {
  const [all, setAll] = useState(false);
  const usual = Math.max(SPECIES_IN_A_BOX, Object.keys(palette).length);
  const names = allSpecies(palette).filter((name, place) => all || place < usual || chosen.includes(name));
  return html`
    <div class="row centred species-buttons" role="group" aria-label=${t("editor.colour")}>
      ${names.map(
        (name) => html`
          <${Button}
            key=${name}
            aria-label=${speciesName(name)}
            aria-pressed=${chosen.includes(name)}
            onClick=${() => onPick(name)}
          >
            <${WormPicture} of=${pictures[name]} />
            <${SpeciesBadge} name=${name} palette=${palette} />
            ${speciesName(name)}
          <//>
        `,
      )}
      ${
        !all &&
        html`<${Button} icon="more" look="plain" label=${t("editor.more_colours")} onClick=${() => setAll(true)} />`
      }
    </div>
  `;
}
