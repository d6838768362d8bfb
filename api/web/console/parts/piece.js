// A tile as the camera saw it, with an arrow at the piece that is meant.
import { address } from "../../shared/api.js";
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";

const SIDES = { N: [0.5, 0], E: [1, 0.5], S: [0.5, 1], W: [0, 0.5] };
/** A ruling's picture is this many tiles across. */
const EVIDENCE_TILES = 3.2;
const ARROW = "M0 0-13-10v6h-9v8h9v6z";

/** `at` is in shares of the picture, of which the middle `shown` is on show. A `ring` goes round a seam instead. */
function Pointed({ picture, marks, shown, ring }) {
  const size = 100 / shown;
  const place = (share) => 50 + (share - 0.5) * size;
  const mark = ([x, y]) => {
    const [angle, at] = [(Math.atan2(0.5 - y, 0.5 - x) * 180) / Math.PI, `translate(${place(x)} ${place(y)})`];
    if (ring) return html`<circle r="19" transform=${at} />`;
    return html`<path d=${ARROW} transform=${`${at} rotate(${angle}) scale(0.75)`} />`;
  };
  return html`
    <svg class="piece" viewBox="0 0 100 100" role="img" aria-label=${t("piece.picture")}>
      <image href=${address(picture)} x=${place(0)} y=${place(0)} width=${size} height=${size} />
      ${marks.map(mark)}
    </svg>
  `;
}

/** Of a design of the set. */
export const PiecePicture = ({ picture, sides }) =>
  html`<${Pointed} picture=${picture} marks=${sides.map((side) => SIDES[side])} shown=${1.36} />`;

/** Of a tile in play, with a little of its neighbours. */
export const PlayedPiece = ({ evidence, piece }) => html`
  <${Pointed} picture=${evidence} marks=${piece.at} shown=${1.9 / EVIDENCE_TILES} ring=${piece.ask === "same_species"} />
`;

/** With no prototype, in which a species called "constructor" would be found. */
const bySpecies = (entries) => Object.setPrototypeOf(Object.fromEntries(entries), null);

/** By species, the picture of one of its tiles in the set. */
export const picturesInSet = (set) =>
  bySpecies(Object.entries(set?.species_pictures ?? {}).map(([name, each]) => [name, { picture: each.picture, shown: 1 }]));

/** The same from the tiles of a game: for each species, the surest one that shows no other. */
export function picturesInGame({ events }) {
  const alone = events.filter((each) => each.evidence && each.type !== "remove" && each.tile?.fragments?.length === 1);
  alone.sort((one, other) => one.tile.confidence - other.tile.confidence);
  const pictured = ({ tile, evidence }) => [tile.fragments[0].species, { picture: evidence, shown: 1 / EVIDENCE_TILES }];
  return bySpecies(alone.map(pictured));
}

export const WormPicture = ({ of }) =>
  of && html`<span class="worm-picture" aria-hidden="true"><${Pointed} ...${of} marks=${[]} /></span>`;
