// What every game's table shows.
import { Banner } from "../../shared/banner.js";
import { said, winnersText } from "../../shared/calls.js";
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { PlayAgain } from "../starting.js";
import { Note } from "./controls.js";
import { NextGame } from "./series.js";

export { Scoreboard } from "./scoreboard.js";
export { UndoRedo } from "./undo.js";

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
