// A player looks the same everywhere: one colour, by their place in the turn order, and their initial.
import { html } from "./ui.js";

/** A number that gives a small jump whenever it changes. */
export const Points = ({ value }) => html`<span class="bump" key=${value}>${value}</span>`;

export const Avatar = ({ name, names, place = names.indexOf(name) }) => html`
  <span class="avatar player-${place}" aria-hidden="true">${[...name][0]?.toUpperCase()}</span>
`;

export const namesOf = (state) => state.game?.players.map((player) => player.name) ?? [];
