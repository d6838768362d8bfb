// A player looks the same everywhere: their own colour, and their initial.
import { Icon } from "./icons.js";
import { html } from "./ui.js";
import { t } from "./words.js";

/** A number that gives a small jump whenever it changes. */
export const Points = ({ value }) => html`<span class="bump" key=${value}>${value}</span>`;

const colours = new Map();

/** Call it with the `colours` of a state or of the players' table, before showing those players. */
export function rememberColours(given) {
  for (const [name, colour] of Object.entries(given ?? {})) colours.set(name.toLowerCase(), colour);
}

/** A class that sets `--player`. Somebody who has not played yet goes by their place in the turn order. */
export const colourOf = (name, place) => `player-${colours.get(name.toLowerCase()) ?? place}`;

export const Avatar = ({ name, names, place = names.indexOf(name) }) => html`
  <span class="avatar ${colourOf(name, place)}" aria-hidden="true">${[...name][0]?.toUpperCase()}</span>
`;

export const namesOf = (state) => state.game?.players.map((player) => player.name) ?? [];

/** The games that a player has won this evening, from the second game on. */
export function Wins({ name, series }) {
  const wins = series?.number > 1 && Object.hasOwn(series.wins, name) && series.wins[name];
  if (!wins) return null;
  return html`
    <span class="wins" role="img" aria-label=${t("series.wins", { count: wins })}><${Icon} name="trophy" />${wins}</span>
  `;
}
