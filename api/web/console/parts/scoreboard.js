import { Avatar, Points, Wins, namesOf } from "../../shared/players.js";
import { classes, html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";

/** `order` is the names as they are to be listed, and `tagOf(name)` an optional word under each. */
export function Scoreboard({ state, order = namesOf(state), playing = [state.turn], tagOf }) {
  const marked = state.over ? state.winners : playing;
  return html`
    <ol class="scores" aria-label=${t("scores")}>
      ${order.map(
        (name) => html`
          <li key=${name} class=${classes(marked.includes(name) && "to-play")}>
            <${Avatar} name=${name} names=${namesOf(state)} />
            <span class="name">
              <span class="clipped">${name}</span>
              <small><${Wins} name=${name} series=${state.show?.series} /> ${tagOf?.(name)}</small>
            </span>
            <strong><${Points} value=${state.scores[name]} /></strong>
          </li>
        `,
      )}
    </ol>
  `;
}
