// The overlay's scoreboard, under the streamer's own logo and title.
import { address } from "../shared/api.js";
import { Avatar, Points, Wins, namesOf } from "../shared/players.js";
import { OwnSpecies } from "../shared/species.js";
import { classes, html } from "../shared/ui.js";
import { t } from "../shared/words.js";

const Brand = ({ look: { logo, title } }) =>
  (logo || title) &&
  html`
    <div class="brand">
      ${logo && html`<img alt="" src=${address(logo)} />`}
      ${title && html`<p style=${{ "--letters": title.length }}>${title}</p>`}
    </div>
  `;

export function Scores({ state }) {
  const names = namesOf(state);
  if (!names.length) return null;
  const order = state.gladiatorerna?.standings.map((standing) => standing.player) ?? names;
  const { robale, game } = state;
  const { look, series } = state.show;
  const marked = state.over ? state.winners : [state.turn];
  return html`
    <section class="panel scoreboard" aria-label=${t("scores")}>
      <${Brand} look=${look} />
      <header>
        <span>${t(`game.${game.game}`)}</span>
        ${game.demo && html`<span class="tag">${t("demo")}</span>`}
        ${series?.number > 1 && html`<span>${t("series.game", { number: series.number })}</span>`}
      </header>
      <ol>
        ${order.map(
          (name) => html`
            <li key=${name} class=${classes(marked.includes(name) && "to-play")}>
              <${Avatar} name=${name} names=${names} />
              <span class="name" style=${{ "--letters": name.length }}>${name}</span>
              <${OwnSpecies} name=${name} state=${state} />
              <${Wins} name=${name} series=${series} />
              <strong><${Points} value=${state.scores[name]} /></strong>
            </li>
          `,
        )}
      </ol>
      ${
        robale &&
        !state.over &&
        state.tiles.length > 0 &&
        html`
          <footer>
            ${robale.phase === "last_round" ? t("last_round") : t("tiles_left", { count: robale.tiles_left })}
          </footer>
        `
      }
    </section>
  `;
}
