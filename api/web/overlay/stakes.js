// What is at stake: the open worms, the longest so far, and the scores as a graph.
import { ScoreGraph, totalsOver } from "../shared/graph.js";
import { Icon } from "../shared/icons.js";
import { namesOf } from "../shared/players.js";
import { SpeciesBadge, speciesName } from "../shared/species.js";
import { fitWords, html } from "../shared/ui.js";
import { t } from "../shared/words.js";

const ON_THE_OVERLAY = 3;

const OpenWorm = ({ worm: { species, length, needs }, palette }) => html`
  <li>
    <${SpeciesBadge} name=${species} palette=${palette} />
    <span class="words">
      <strong>${t("stakes.worm", { species: speciesName(species), count: length })}</strong>
      <small>${t(`stakes.needs_${needs}`)}</small>
    </span>
    <span class="worth">+${length + (needs === "both" ? 2 : 1)}</span>
  </li>
`;

const Longest = ({ worm: { species, length, player }, palette }) => html`
  <p class="longest">
    <${Icon} name="trophy" />
    <span class="words">
      <small>${t("records.longest_worm")}</small>
      <strong style=${fitWords(player)}>${player}</strong>
    </span>
    ${species && html`<${SpeciesBadge} name=${species} palette=${palette} />`}
    <span class="worth">${length}</span>
  </p>
`;

export function Stakes({ state, options }) {
  const names = namesOf(state);
  const { open = [], longest } = state.show.stakes ?? {};
  const totals = totalsOver(state.events, names);
  const hasGraph = names.length > 0 && totals.length > 1;
  if (!open.length && !hasGraph) return null;
  const palette = state.robale?.species;
  return html`
    <section class="panel stakes" aria-label=${t("part.stakes")}>
      <header>${t(open.length ? "part.stakes" : "stakes.graph")}</header>
      ${
        open.length > 0 &&
        html`
          <ol>
            ${open
              .slice(0, options.page ? undefined : ON_THE_OVERLAY)
              .map((worm) => html`<${OpenWorm} key=${worm.cells.join()} worm=${worm} palette=${palette} />`)}
          </ol>
        `
      }
      ${longest && html`<${Longest} worm=${longest} palette=${palette} />`}
      ${hasGraph && html`<${ScoreGraph} totals=${totals} names=${names} />`}
    </section>
  `;
}
