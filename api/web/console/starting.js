// Starting a game, from the set-up's steps or with one click as last time.
import { html } from "../shared/ui.js";
import { listed, t } from "../shared/words.js";
import { Button } from "./parts/controls.js";
import { post } from "./requests.js";
import { goTo } from "./routing.js";

export async function startGame(plan, thenGoTo = "") {
  const started = await post("/api/games", plan);
  if (started) goTo(thenGoTo);
  return started;
}

export const describePlan = ({ game, players }) =>
  [t(`game.${game}`), listed(players.map((player) => player.name))].filter(Boolean).join(" · ");

export const PlayAgain = ({ plan }) => html`
  <${Button} icon="play" look="primary large" onClick=${() => startGame(plan)}>${t("play_again")}<//>
`;
