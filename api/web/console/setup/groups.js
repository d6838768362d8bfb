// The box as the referee understands it: each species' heads, tails and bodies. A piece in the wrong group is moved.
import { speciesName } from "../../shared/species.js";
import { classes, html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { PiecePicture, WormPicture, picturesInSet } from "../parts/piece.js";
import { post } from "../requests.js";

const OTHER_END = { head: "tail", tail: "head" };

const move = ({ design, sides }, { species, kind }) => post("/api/set/move", { design, side: sides[0], species, kind });

function MoveDialog({ set, piece, from, onChanged, onClose }) {
  const pictures = picturesInSet(set);
  const moveTo = async (group) => onChanged(await move(piece, { ...from, ...group })) && onClose();
  return html`
    <${Dialog} title=${t("group.move")} onClose=${onClose}>
      <div class="row centred moved-piece"><${PiecePicture} picture=${piece.picture} sides=${piece.sides} /></div>
      <div class="row centred">
        ${["head", "tail", "body"].map(
          (kind) => html`
            <${Button} aria-pressed=${kind === from.kind} onClick=${() => moveTo({ kind })}>${t(`answer.${kind}`)}<//>
          `,
        )}
      </div>
      <div class="row centred species-buttons">
        ${Object.keys(set.species).map(
          (species) => html`
            <${Button} aria-pressed=${species === from.species} onClick=${() => moveTo({ species })}>
              <${WormPicture} of=${pictures[species]} />${speciesName(species)}
            <//>
          `,
        )}
      </div>
    <//>
  `;
}

function Group({ group, onChanged, onOpen }) {
  const other = OTHER_END[group.kind];
  const member = (piece) => html`
    <li key=${`${piece.design} ${piece.sides}`} class=${classes(piece.unsure && "unsure")}>
      <button type="button" class="choice" aria-label=${t("group.move")} onClick=${() => onOpen({ piece, from: group })}>
        <${PiecePicture} picture=${piece.picture} sides=${piece.sides} />
      </button>
      ${
        other &&
        html`
          <${Button} look="plain" onClick=${async () => onChanged(await move(piece, { ...group, kind: other }))}>
            ${t(`group.is_${other}`)}
          <//>
        `
      }
    </li>
  `;
  return html`
    <section class="group">
      <h3>${t(`group.${group.kind}`, { species: speciesName(group.species) })}</h3>
      <ul>
        ${group.pieces.map(member)}
      </ul>
    </section>
  `;
}

export function Groups({ set, onChanged }) {
  const [open, setOpen] = useState(null);
  const groups = set.groups.filter((group) => group.pieces.length);
  if (!groups.length) return null;
  return html`
    <h2>
      ${t("groups")}
      <span class="small-print">${t("groups.about")}</span>
    </h2>
    <div class="groups">
      ${groups.map(
        (group) => html`<${Group} key=${`${group.species} ${group.kind}`} group=${group} onChanged=${onChanged} onOpen=${setOpen} />`,
      )}
    </div>
    ${open && html`<${MoveDialog} set=${set} ...${open} onChanged=${onChanged} onClose=${() => setOpen(null)} />`}
  `;
}
