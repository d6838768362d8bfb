// Pictures for a phone as the camera: three mounts, and the way past the browser's warning.
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";

const Box = ({ kind, at: [x, y, width, height], round = 2, ...rest }) =>
  html`<rect class=${kind} x=${x} y=${y} width=${width} height=${height} rx=${round} ...${rest} />`;

/** A table from the side, with the tiles on it and what the lens at `lens` sees between `from` and `to`. */
const Scene = ({ lens: [x, y], sees: [from, to], children }) => html`
  <svg viewBox="0 0 160 110" aria-hidden="true">
    <path class="sight" d="M${x} ${y}L${from} 98H${to}z" />
    <${Box} kind="wood" at=${[4, 98, 152, 7]} />
    ${[-22, -10, 2, 14].map((step) => html`<${Box} kind="tile" at=${[(from + to) / 2 + step, 94.5, 9, 3]} round="1" />`)}
    ${children}
  </svg>
`;

const BOOKS = [0, 3, 1, 4, 0, 2, 1];

const MOUNTS = {
  books: html`
    <${Scene} lens=${[98, 24]} sees=${[56, 140]}>
      ${BOOKS.map((out, n) => html`<${Box} kind=${n % 2 ? "thing" : "wood"} at=${[9 + out, 88 - 10 * n, 36, 10]} />`)}
      <${Box} kind="wood" at=${[10, 24, 78, 4]} round="1" />
      <${Box} kind="thing" at=${[13, 10, 30, 14]} />
      <${Box} kind="handset" at=${[68, 18, 34, 6]} />
      <path class="band" d="M74 16v14M82 16v14" />
    <//>
  `,
  shelf: html`
    <${Scene} lens=${[84, 20]} sees=${[40, 128]}>
      <${Box} kind="thing" at=${[4, 3, 6, 60]} />
      <${Box} kind="wood" at=${[10, 20, 66, 5]} />
      <path class="band" d="M10 46l22-21" />
      <${Box} kind="handset" at=${[54, 14, 34, 6]} />
      <${Box} kind="thing" at=${[44, 5, 26, 9]} />
    <//>
  `,
  boxes: html`
    <${Scene} lens=${[80, 26]} sees=${[38, 122]}>
      ${[8, 128].map((x) => [62, 26].map((y) => html`<${Box} kind="thing" at=${[x, y, 24, 36]} />`))}
      <path class="rack" d="M10 24H150" />
      <${Box} kind="handset" at=${[52, 15, 34, 6]} />
    <//>
  `,
};

export const Mounts = () => html`
  <ul class="drawings">
    ${Object.entries(MOUNTS).map(
      ([name, drawing]) => html`
        <li>
          ${drawing}
          <strong>${t(`mount.${name}`)}</strong>
          <span class="small-print">${t(`mount.${name}.how`)}</span>
        </li>
      `,
    )}
  </ul>
`;

/** A phone's screen with a sign, lines of small print, and the one button to tap. */
const Screen = ({ sign, words }) => html`
  <svg viewBox="0 0 160 110" aria-hidden="true">
    <${Box} kind="screen" at=${[22, 4, 116, 120]} round="12" />
    <path class="sign" d=${sign} />
    <path class="print" d="M38 50h84M38 58h62" />
    <${Box} kind="tapped" at=${[29, 70, 102, 22]} round="11" />
    <text x="80" y="84.5">${words}</text>
    <circle class="finger" cx="122" cy="94" r="8" />
  </svg>
`;

const ALERT = "M80 16 66 40h28zM80 25v7M80 36v.2";
const SIGNS = { details: ALERT, proceed: ALERT, allow: "M66 21h6l3-4h10l3 4h6v18H66zM75 30a5 5 0 1 0 10 0a5 5 0 1 0-10 0" };

export const WarningSteps = () => html`
  <ol class="drawings">
    ${Object.entries(SIGNS).map(
      ([name, sign], place) => html`
        <li>
          <${Screen} sign=${sign} words=${t(`warning.${name}.button`)} />
          <span><strong>${place + 1}.</strong> ${t(`warning.${name}`)}</span>
        </li>
      `,
    )}
  </ol>
`;
