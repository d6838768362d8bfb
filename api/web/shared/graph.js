// The scores as a graph: a line for each player, and a step along it for each move that scored.
import { svgPoints } from "./geometry.js";
import { colourOf } from "./players.js";
import { html } from "./ui.js";
import { t } from "./words.js";

const WIDTH = 320;
const MARGIN = { left: 30, right: 15, top: 14, bottom: 14 };
const DOT = 11;
/** A young game's first worm does not fill the graph. */
const LEAST = { steps: 4, points: 10 };

/** Everyone's total before the first move that scored, and after each. */
export function totalsOver(events, names) {
  const totals = [names.map(() => 0)];
  for (const { scores } of events.filter((event) => event.scores.length)) {
    const gained = (name) => scores.reduce((sum, line) => sum + (line.player === name ? line.points : 0), 0);
    totals.push(totals.at(-1).map((total, place) => total + gained(names[place])));
  }
  return totals;
}

/** The heights of the lines' ends, moved apart so that players on the same score can both be seen. */
function spread(heights, lowest) {
  const order = heights.map((_, place) => place).sort((one, other) => heights[one] - heights[other]);
  const moved = [...heights];
  order.slice(1).forEach((place, rank) => (moved[place] = Math.max(moved[place], moved[order[rank]] + 2 * DOT)));
  order.reduceRight((floor, place) => (moved[place] = Math.min(moved[place], floor)) - 2 * DOT, lowest);
  return moved;
}

/** With `cursor`, a line marks the totals of that number. */
export function ScoreGraph({ totals, names, height = 130, cursor }) {
  const all = totals.flat();
  const [low, high] = [Math.min(0, ...all), Math.ceil(Math.max(LEAST.points, ...all) / 10) * 10];
  const steps = Math.max(LEAST.steps, totals.length - 1);
  const x = (step) => MARGIN.left + ((WIDTH - MARGIN.left - MARGIN.right) * step) / steps;
  const y = (points) => MARGIN.top + ((height - MARGIN.top - MARGIN.bottom) * (high - points)) / (high - low);
  const end = x(totals.length - 1);
  const ends = spread(totals.at(-1).map(y), height - DOT);
  return html`
    <svg class="score-graph" viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label=${t("stakes.graph")}>
      ${[0, high / 2, high].map(
        (points) => html`
          <line x1=${MARGIN.left} x2=${WIDTH} y1=${y(points)} y2=${y(points)} />
          <text x=${MARGIN.left - 7} y=${y(points)}>${points}</text>
        `,
      )}
      ${cursor !== undefined && html`<line class="cursor" x1=${x(cursor)} x2=${x(cursor)} y1="0" y2=${height} />`}
      ${names.map(
        (name, place) => html`
          <polyline
            class=${colourOf(name, place)}
            points=${svgPoints(totals.map((each, step) => [x(step), y(each[place])]))}
          />
        `,
      )}
      ${names.map(
        (name, place) => html`
          <g class=${colourOf(name, place)} transform="translate(${end} ${ends[place]})">
            <circle r=${DOT} />
            <text class="initial">${[...name][0].toUpperCase()}</text>
          </g>
        `,
      )}
    </svg>
  `;
}
