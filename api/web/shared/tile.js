// One tile, redrawn: a beaded worm for each fragment, in a square of TILE units with its corner at the origin.
import { SIDES, TILE } from "./geometry.js";
import { lookOf } from "./species.js";
import { html } from "./ui.js";

const HALF = TILE / 2;
const BEAD = 14.5;
/** Where along a body its beads lie. The ends are left to the band beneath, so that worms join across seams. */
const BEADS_ALONG = { straight: [0.1, 0.9, 0.3, 0.7, 0.5], bend: [0.12, 0.88, 0.37, 0.63] };

/** Each piece is drawn leaving by the north side, then turned into place. */
const facing = (side) => `rotate(${90 * SIDES.indexOf(side)} ${HALF} ${HALF})`;

const Bead = ({ at: [x, y], r = BEAD, look }) => html`
  <circle cx=${x} cy=${y} r=${r} fill=${look.fill} stroke=${look.edge} stroke-width="2.5" />
`;

const Band = ({ path, look }) => html`
  <path d=${path} fill="none" stroke=${look.edge} stroke-width="21" />
  <path d=${path} fill="none" stroke=${look.fill} stroke-width="16" />
`;

const Mark = ({ at, side, look, size = 1.15 }) => html`
  <path
    d=${look.symbol}
    fill=${look.ink}
    transform="translate(${at}) rotate(${-90 * SIDES.indexOf(side)}) scale(${size})"
  />
`;

function Body({ sides, look }) {
  const [a, b] = sides.map((side) => SIDES.indexOf(side));
  const straight = Math.abs(a - b) === 2;
  const first = straight || (a + 1) % 4 === b ? sides[0] : sides[1];
  const along = straight
    ? (share) => [HALF, TILE * share]
    : (share) => [TILE - HALF * Math.cos((share * Math.PI) / 2), HALF * Math.sin((share * Math.PI) / 2)];
  const path = straight ? `M${HALF} 0V${TILE}` : `M${HALF} 0A${HALF} ${HALF} 0 0 0 ${TILE} ${HALF}`;
  const beads = BEADS_ALONG[straight ? "straight" : "bend"];
  return html`
    <g transform=${facing(first)}>
      <${Band} path=${path} look=${look} />
      ${beads.map(
        (share) => html`<${Bead} at=${along(share)} r=${share < 0.2 || share > 0.8 ? 12 : BEAD} look=${look} />`,
      )}
      <${Mark} at=${along(straight ? 0.72 : 0.63)} side=${first} look=${look} />
    </g>
  `;
}

/** An end that shares its tile is drawn smaller, so that it keeps clear of the middle. */
const shrunk = (crowded) => (crowded ? `translate(${HALF * 0.36} 0) scale(0.64)` : "");

function Head({ sides: [side], look, crowded }) {
  const upright = `translate(${HALF} 45) rotate(${-90 * SIDES.indexOf(side)})`;
  return html`
    <g transform=${facing(side)}>
      <${Band} path="M${HALF} 0V20" look=${look} />
      <g transform=${shrunk(crowded)}>
        <path d="M40 62l-7 14M60 62l7 14" stroke=${look.edge} stroke-width="3.5" stroke-linecap="round" />
        <${Bead} at=${[32, 78]} r="3.5" look=${look} />
        <${Bead} at=${[68, 78]} r="3.5" look=${look} />
        <${Bead} at=${[HALF, 14]} look=${look} />
        <${Bead} at=${[HALF, 45]} r="23" look=${look} />
        <${Mark} at=${[HALF, 12]} side=${side} look=${look} />
        <g transform=${upright}>
          ${[-9, 9].map(
            (x) => html`
              <circle cx=${x} cy="-5" r="7" fill="#fff" />
              <circle cx=${x} cy="-4" r="3.4" fill="#1c2622" />
            `,
          )}
          <path d="M-8 8q8 8 16 0" fill="none" stroke=${look.ink} stroke-width="3" stroke-linecap="round" />
        </g>
      </g>
    </g>
  `;
}

function Tail({ sides: [side], look, crowded }) {
  return html`
    <g transform=${facing(side)}>
      <${Band} path="M${HALF} 0V16" look=${look} />
      <g transform=${shrunk(crowded)}>
        ${[
          [62, 5.5],
          [50, 9],
          [34, 12],
          [15, BEAD],
        ].map(([y, r]) => html`<${Bead} at=${[HALF, y]} r=${r} look=${look} />`)}
        <${Mark} at=${[HALF, 15]} side=${side} look=${look} />
      </g>
    </g>
  `;
}

const PIECES = { head: Head, body: Body, tail: Tail };

export function TileFace({ fragments, palette }) {
  return html`
    <rect class="tile-ground" x="1.5" y="1.5" width=${TILE - 3} height=${TILE - 3} rx="9" />
    ${fragments.map(
      ({ species, kind, sides }) => html`
        <${PIECES[kind]} sides=${sides} look=${lookOf(species, palette)} crowded=${fragments.length > 1} />
      `,
    )}
  `;
}

/** A tile as a picture of its own. */
export const TilePicture = ({ fragments, palette }) => html`
  <svg class="tile-picture" viewBox="0 0 ${TILE} ${TILE}" aria-hidden="true">
    <${TileFace} fragments=${fragments} palette=${palette} />
  </svg>
`;
