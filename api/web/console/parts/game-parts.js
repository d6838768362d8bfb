// What every game's table shows.
import { Banner } from "../../shared/banner.js";
import { said, winnersText } from "../../shared/calls.js";
import { Avatar, Points, Wins, namesOf } from "../../shared/players.js";
import { classes, html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { PlayAgain } from "../starting.js";
import { Note } from "./controls.js";
import { NextGame } from "./series.js";

export { UndoRedo } from "./undo.js";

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

export function WinnerBanner({ app: { state } }) {
  const title = state.winners.length ? winnersText(state.winners) : t("game_over");
  return html`
    <${Banner} call=${{ tone: "score", icon: "trophy", title, detail: t("winner.thanks") }}>
      ${!state.game.demo && html`<${PlayAgain} plan=${state.plan} />`}
      <${NextGame} series=${state.show.series} />
    <//>
  `;
}

export const Advice = ({ messages }) =>
  messages.map((message) => html`<${Note} key=${message.code} tone="warning">${said(message)}<//>`);
