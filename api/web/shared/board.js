// The board, redrawn clean.
import { Annotations } from "./annotations.js";
import { SIDES, TILE, cellKey, neighbourOf, squareAt, svgPoints } from "./geometry.js";
import { TileFace } from "./tile.js";
import { html, useMemo } from "./ui.js";
import { t } from "./words.js";

/** In tiles: a young board is not blown up to fill the screen. */
const LEAST_SPAN = 4;

function viewBoxOf(cells, margin, leastSpan) {
  const [[top, height], [left, width]] = [0, 1].map((axis) => {
    const places = cells.length ? cells.map((cell) => cell[axis]) : [0];
    const [first, last] = [Math.min(...places), Math.max(...places) + 1];
    const span = Math.max(last - first + 2 * margin, leastSpan);
    return [((first + last - span) / 2) * TILE, span * TILE];
  });
  return `${left} ${top} ${width} ${height}`;
}

/** The empty cells where a tile could be laid. */
function frontierOf(cells) {
  const taken = new Set(cells.map(cellKey));
  const around = cells.length ? cells.flatMap((cell) => SIDES.map((side) => neighbourOf(cell, side))) : [[0, 0]];
  return [...new Map(around.map((cell) => [cellKey(cell), cell])).values()].filter((cell) => !taken.has(cellKey(cell)));
}

function LaidTile({ tile: { cell, fragments = [] }, palette }) {
  // Every message brings the whole board anew, but a tile seldom changes.
  const face = useMemo(
    () => html`<${TileFace} fragments=${fragments} palette=${palette} />`,
    [JSON.stringify([fragments, palette])],
  );
  return html`<g transform="translate(${squareAt(cell)[0]})"><g class="laid-tile">${face}</g></g>`;
}

function FreeCell({ cell, onPick }) {
  const pickByKey = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), onPick(cell));
  return html`
    <g
      class="free-cell"
      transform="translate(${squareAt(cell)[0]})"
      role="button"
      tabindex="0"
      aria-label=${t("board.free_cell", { row: cell[0], column: cell[1] })}
      onClick=${() => onPick(cell)}
      onKeyDown=${pickByKey}
    >
      <rect x="6" y="6" width=${TILE - 12} height=${TILE - 12} rx="9" />
      <path d="M50 38v24M38 50h24" />
    </g>
  `;
}

const LitPlace = ({ cell }) => html`
  <g transform="translate(${squareAt(cell)[0]})">
    <rect class="lit-place" x="7" y="7" width=${TILE - 14} height=${TILE - 14} rx="12" />
  </g>
`;

/**
 * With `onPickFree`, the empty cells around the board become buttons. A scene's `places` are lit, its `newest` cell is
 * outlined, and its `span` are cells to keep in view though they hold no tile yet.
 */
export function Board({ scene, onPickFree }) {
  const cells = scene.tiles.map((tile) => tile.cell);
  const { places = [], span = [] } = scene;
  const gaps = (scene.faults ?? []).flatMap((fault) => fault.cells);
  return html`
    <svg
      class="board"
      viewBox=${viewBoxOf([...cells, ...gaps, ...places, ...span], onPickFree ? 1.1 : 0.25, span.length ? 0 : LEAST_SPAN)}
      role=${onPickFree ? "group" : "img"}
      aria-label=${t("board.label", { count: cells.length })}
    >
      ${scene.tiles.map(
        (tile) => html`<${LaidTile} key=${cellKey(tile.cell)} tile=${tile} palette=${scene.palette} />`,
      )}
      ${
        onPickFree &&
        frontierOf(cells).map((cell) => html`<${FreeCell} key=${cellKey(cell)} cell=${cell} onPick=${onPickFree} />`)
      }
      ${places.map((cell) => html`<${LitPlace} key=${cellKey(cell)} cell=${cell} />`)}
      ${scene.newest && html`<polygon class="newest-tile" points=${svgPoints(squareAt(scene.newest))} />`}
      <${Annotations} scene=${scene} cornersAt=${squareAt} />
    </svg>
  `;
}
