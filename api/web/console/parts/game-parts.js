// What every game's table shows.
import { Banner } from "../../shared/banner.js";
import { said, winnersText } from "../../shared/calls.js";
import { Avatar, Points, namesOf } from "../../shared/players.js";
import { classes, html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { post } from "../requests.js";
import { PlayAgain } from "../starting.js";
import { Button, Note } from "./controls.js";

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
              <small>${tagOf?.(name)}</small>
            </span>
            <strong><${Points} value=${state.scores[name]} /></strong>
          </li>
        `,
      )}
    </ol>
  `;
}

export const UndoRedo = ({ state }) => html`
  <${Button}
    icon="undo"
    look="grow"
    disabled=${!state.can_undo}
    aria-keyshortcuts="U"
    onClick=${() => post("/api/undo")}
  >
    ${t("undo")}
  <//>
  <${Button}
    icon="redo"
    look="grow"
    disabled=${!state.can_redo}
    aria-keyshortcuts="R"
    onClick=${() => post("/api/redo")}
  >
    ${t("redo")}
  <//>
`;

export function WinnerBanner({ app: { state, settings } }) {
  const title = state.winners.length ? winnersText(state.winners) : t("game_over");
  return html`
    <${Banner} call=${{ tone: "score", icon: "trophy", title, detail: t("winner.thanks") }}>
      ${settings.last_game && !state.game.demo && html`<${PlayAgain} plan=${settings.last_game} />`}
    <//>
  `;
}

export const Advice = ({ messages }) =>
  messages.map((message) => html`<${Note} key=${message.code} tone="warning">${said(message)}<//>`);
