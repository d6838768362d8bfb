// Saying what a tile is: pick a colour and a piece, then click the sides by which it leaves.
import { SIDES, turned } from "../../shared/geometry.js";
import { allSpecies, speciesName } from "../../shared/species.js";
import { TilePicture } from "../../shared/tile.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button, Segmented } from "./controls.js";
import { SpeciesButtons } from "./species-buttons.js";

const TOOLS = ["body", "head", "tail", "erase"];

const without = (fragments, sides) => fragments.filter((each) => !each.sides.some((side) => sides.includes(side)));

function describe(side, fragments) {
  const fragment = fragments.find((each) => each.sides.includes(side));
  const what = fragment ? `${t(`piece.${fragment.kind}`)}, ${speciesName(fragment.species)}` : t("editor.blank");
  return `${t(`side.${side}`)}: ${what}`;
}

/** `picture` is the address of a photo of the tile, to show beside the drawing. */
export function TileEditor({ fragments, palette, picture, onChange }) {
  const [species, setSpecies] = useState(fragments[0]?.species ?? allSpecies(palette)[0]);
  const [tool, setTool] = useState("body");
  const [bodyFrom, setBodyFrom] = useState(null);

  function click(side) {
    if (tool === "body" && (bodyFrom === null || bodyFrom === side)) return setBodyFrom(bodyFrom ? null : side);
    const sides = tool === "body" ? [bodyFrom, side] : [side];
    setBodyFrom(null);
    onChange([...without(fragments, sides), ...(tool === "erase" ? [] : [{ species, kind: tool, sides }])]);
  }

  return html`
    <div class="stack">
      <div class="tile-editor">
        ${picture && html`<img src=${picture} alt=${t("editor.photo")} />`}
        <div class="tile-sides">
          <${TilePicture} fragments=${fragments} palette=${palette} />
          ${SIDES.map(
            (side) => html`
              <button
                type="button"
                class="side-${side}"
                aria-label=${describe(side, fragments)}
                aria-pressed=${side === bodyFrom}
                onClick=${() => click(side)}
              />
            `,
          )}
        </div>
      </div>
      <p class="soft centred" aria-live="polite">${t(bodyFrom ? "editor.hint.body_to" : `editor.hint.${tool}`)}</p>
      <${SpeciesButtons} palette=${palette} chosen=${[species]} onPick=${setSpecies} />
      <div class="row centred">
        <${Segmented}
          label=${t("editor.piece")}
          value=${tool}
          options=${TOOLS.map((each) => [each, t(`piece.${each}`)])}
          onChange=${(each) => (setTool(each), setBodyFrom(null))}
        />
        <${Button} icon="rotate" label=${t("editor.turn")} onClick=${() => onChange(turned(fragments))} />
      </div>
    </div>
  `;
}
