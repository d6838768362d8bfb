// What the referee points at: faults, doubts and a finished worm. Drawn alike on the board and on the camera's picture.
import { cellKey, centreOf, distance, edgeOf, svgPoints, wormPath } from "./geometry.js";
import { lookOf } from "./species.js";
import { classes, html } from "./ui.js";

/** A worm lights up at this pace, which is also that of its tune. */
const SECONDS_A_FRAGMENT = 0.16;

const sideOf = (corners) => distance(corners[0], corners[1]);

/** `cornersAt(cell)` says where a cell is drawn, or gives nothing if that is not known. */
function Fault({ violation, cornersAt, quiet }) {
  const { edge, cells } = violation;
  const outlines = (edge ? [edge.cell] : cells).map(cornersAt).filter(Boolean);
  if (!outlines.length) return null;
  const size = sideOf(outlines[0]);
  const seam = edge && svgPoints(edgeOf(outlines[0], edge.side));
  return html`
    <g class=${classes("fault", quiet && "quiet")}>
      ${outlines.map((corners) => html`<polygon points=${svgPoints(corners)} stroke-width=${size * 0.05} />`)}
      ${
        seam &&
        html`
          <polyline class="seam-rim" points=${seam} stroke-width=${size * 0.2} />
          <polyline class="seam" points=${seam} stroke-width=${size * 0.12} />
        `
      }
    </g>
  `;
}

/** A tile that the referee is not sure of, or that lies askew. */
export function Doubt({ corners, sign = "?" }) {
  const size = sideOf(corners);
  const [x, y] = centreOf([corners[1], corners[1], corners[1], corners[3]]);
  return html`
    <g class="doubt">
      <polygon
        points=${svgPoints(corners)}
        stroke-width=${size * 0.05}
        stroke-dasharray="${size * 0.12} ${size * 0.1}"
      />
      <circle cx=${x} cy=${y} r=${size * 0.17} />
      <text x=${x} y=${y} font-size=${size * 0.26}>${sign}</text>
    </g>
  `;
}

function LitWorm({ worm, cornersAt, palette }) {
  const outlines = worm.cells.map(cornersAt);
  if (outlines.length < 2 || !outlines.every(Boolean)) return null;
  const size = sideOf(outlines[0]);
  const centres = outlines.map(centreOf);
  const path = wormPath(centres);
  const [x, y] = centres[centres.length - 1];
  const reach = (worm.length + 1) * size;
  // The mask hollows the glow out, so that the worm keeps its own colour.
  const id = `glow-${centres.flat().map(Math.round).join("_")}`;
  return html`
    <g class="lit-worm" style=${{ "--crawl": `${worm.length * SECONDS_A_FRAGMENT + 0.3}s` }}>
      <mask id=${id} maskUnits="userSpaceOnUse" x=${x - reach} y=${y - reach} width=${2 * reach} height=${2 * reach}>
        <path d=${path} stroke="#fff" stroke-width=${size * 0.86} />
        <path d=${path} stroke="#333" stroke-width=${size * 0.62} />
      </mask>
      <path class="glow" d=${path} pathLength="1" mask="url(#${id})" stroke-width=${size * 0.86} />
      <g transform="translate(${x + size * 0.42} ${y - size * 0.42})">
        <g class="points">
          <circle r=${size * 0.34} stroke=${lookOf(worm.species, palette).edge} stroke-width=${size * 0.05} />
          <text font-size=${size * 0.34}>+${worm.length}</text>
        </g>
      </g>
    </g>
  `;
}

/** A scene is { tiles, palette, faults, quietFaults, doubts, askew, lit }; all but the first two may be left out. */
export function Annotations({ scene, cornersAt }) {
  const { faults = [], quietFaults = [], doubts = [], lit = [], palette } = scene;
  const keyOf = (violation) => `${violation.kind} ${violation.cells.map(cellKey)}`;
  return html`
    ${doubts.map(cornersAt).map((corners) => corners && html`<${Doubt} corners=${corners} />`)}
    ${quietFaults.map((each) => html`<${Fault} key=${keyOf(each)} violation=${each} cornersAt=${cornersAt} quiet />`)}
    ${faults.map((each) => html`<${Fault} key=${keyOf(each)} violation=${each} cornersAt=${cornersAt} />`)}
    ${lit.map(
      (worm) => html`<${LitWorm} key=${worm.cells.join()} worm=${worm} cornersAt=${cornersAt} palette=${palette} />`,
    )}
  `;
}
