// The rulebook's score sheet: a column for each player and a line for each worm.
import { namesOf } from "../../shared/players.js";
import { SpeciesBadge } from "../../shared/species.js";
import { html, useLayoutEffect, useRef } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { isNotedWorm } from "./rulings.js";

/** From the roomiest: a line each, several to a line, the same in small, and at last longer than the window. */
const PACKINGS = ["lines", "abreast", "small", "long"];

/** No worm is ever scrolled out of sight above its total: the first packing in which all of them fit is used. */
function usePacking(lines) {
  const sheet = useRef();
  useLayoutEffect(() => {
    const element = sheet.current;
    function pack() {
      for (const packing of PACKINGS) {
        element.dataset.packing = packing;
        if (element.scrollHeight <= element.clientHeight) return;
      }
    }
    let frame;
    // Packing may change the size, which must not happen while sizes are being reported.
    const sizes = new ResizeObserver(() => (cancelAnimationFrame(frame), (frame = requestAnimationFrame(pack))));
    [element.parentElement, ...element.parentElement.children].forEach((each) => sizes.observe(each));
    pack();
    return () => (sizes.disconnect(), cancelAnimationFrame(frame));
  }, [lines]);
  return sheet;
}

const Line = ({ line, palette }) =>
  line.worm
    ? html`<li><${SpeciesBadge} name=${line.worm.species} palette=${palette} />${line.points}</li>`
    : html`<li title=${line.reason}>${line.points > 0 && !isNotedWorm(line) && "+"}${line.points}</li>`;

export function ScoreSheet({ state }) {
  const names = namesOf(state);
  const { sheet, species } = state.robale;
  const element = usePacking(sheet.map((line) => `${line.player} ${line.points}`).join());
  const linesOf = (name) =>
    sheet.filter((line) => line.player === name).map((line) => html`<${Line} line=${line} palette=${species} />`);
  return html`
    <section ref=${element} class="card score-sheet" aria-label=${t("score_sheet")}>
      <h2 class="overline">${t("score_sheet")}</h2>
      <table>
        <thead>
          <tr>
            ${names.map((name) => html`<th scope="col" class="clipped">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          <tr>
            ${names.map((name) => html`<td><ol>${linesOf(name)}</ol></td>`)}
          </tr>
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
