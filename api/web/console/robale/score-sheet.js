// The rulebook's score sheet: a column for each player and a line for each worm.
import { namesOf } from "../../shared/players.js";
import { SpeciesBadge } from "../../shared/species.js";
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { isNotedWorm } from "./rulings.js";

const FEWEST_LINES = 6;

const Line = ({ line, palette }) =>
  line.worm
    ? html`
        <${SpeciesBadge} name=${line.worm.species} palette=${palette} />
        ${line.points}
      `
    : html`<span title=${line.reason}>${line.points > 0 && !isNotedWorm(line) && "+"}${line.points}</span>`;

export function ScoreSheet({ state }) {
  const names = namesOf(state);
  const columns = names.map((name) => state.robale.sheet.filter((line) => line.player === name));
  const rows = Array.from({ length: Math.max(FEWEST_LINES, ...columns.map((column) => column.length)) });
  return html`
    <section class="card score-sheet" tabindex="0" aria-label=${t("score_sheet")}>
      <table>
        <caption>${t("score_sheet")}</caption>
        <thead>
          <tr>
            ${names.map((name) => html`<th scope="col" class="clipped">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            (_, row) => html`
              <tr>
                ${columns.map(
                  (column) => html`
                    <td>
                      ${column[row] && html`<${Line} line=${column[row]} palette=${state.robale.species} />`}
                    </td>
                  `,
                )}
              </tr>
            `,
          )}
        </tbody>
        <tfoot>
          <tr>
            ${names.map((name) => html`<td>${state.scores[name]}</td>`)}
          </tr>
        </tfoot>
      </table>
    </section>
  `;
}
