// What the referee has recognised, registered on the camera's picture.
import { Annotations, Doubt } from "./annotations.js";
import { between, cellKey, centreOf, distance, edgeOf, svgPoints } from "./geometry.js";
import { lookOf } from "./species.js";
import { html } from "./ui.js";

/** In tile sides: how far a head or a tail reaches towards the middle. */
const END_REACH = 0.7;

function FragmentMark({ fragment, corners, palette }) {
  const size = distance(corners[0], corners[1]);
  const look = lookOf(fragment.species, palette);
  const centre = centreOf(corners);
  const [from, to] = fragment.sides.map((side) => between(...edgeOf(corners, side)));
  const end = between(from, centre, END_REACH);
  const path = to ? `M${from}Q${centre} ${to}` : `M${from}L${end}`;
  return html`
    <path d=${path} stroke="#fff" stroke-width=${size * 0.075} />
    <path d=${path} stroke=${look.fill} stroke-width=${size * 0.04} />
    ${
      !to &&
      html`
        <g transform="translate(${end}) scale(${size * (fragment.kind === "head" ? 0.012 : 0.008)})">
          <circle r="11" fill=${look.fill} stroke="#fff" stroke-width="2.5" />
          <path d=${look.symbol} fill=${look.ink} />
        </g>
      `
    }
  `;
}

/** `size` is the picture's, in pixels. With `plain`, only faults and finished worms are drawn. */
export function Marks({ scene, size, plain }) {
  const seen = scene.tiles.filter((tile) => tile.corners.length);
  const places = new Map([...(scene.gaps ?? []), ...seen].map((tile) => [cellKey(tile.cell), tile.corners]));
  const cornersAt = (cell) => (places.get(cellKey(cell))?.length ? places.get(cellKey(cell)) : undefined);
  return html`
    <svg class="marks" viewBox="0 0 ${size[0]} ${size[1]}" aria-hidden="true">
      ${
        !plain &&
        seen.map(
          ({ cell, corners, fragments = [] }) => html`
            <g class="seen-tile" key=${cellKey(cell)}>
              <polygon points=${svgPoints(corners)} />
              ${fragments.map(
                (each) => html`<${FragmentMark} fragment=${each} corners=${corners} palette=${scene.palette} />`,
              )}
            </g>
          `,
        )
      }
      ${(scene.askew ?? []).map((corners) => html`<${Doubt} corners=${corners} sign="!" />`)}
      <${Annotations} scene=${scene} cornersAt=${cornersAt} />
    </svg>
  `;
}
