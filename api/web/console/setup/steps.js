// Setting up: camera, aim, players, and then the tiles or the baskets. Each step is remembered for next time.
import { html, useEffect, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { GAMES } from "../games.js";
import { post } from "../requests.js";
import { startGame } from "../starting.js";
import { AimStep } from "./aim.js";
import { BasketsStep } from "./baskets.js";
import { CameraStep } from "./camera.js";
import { PlayersStep } from "./players.js";
import { TilesStep } from "./tiles.js";

const STEPS = { camera: CameraStep, aim: AimStep, players: PlayersStep, tiles: TilesStep, baskets: BasketsStep };

const FIRST_PLAN = {
  game: "robale",
  players: [
    { name: "", seat: null },
    { name: "", seat: null },
  ],
  deck: 96,
  dead_ends_allowed: false,
  picked: [],
  events: [],
  everyone_challenges: false,
  wrong_guess_moves: false,
};

/** A player whose name was left empty is called by their number. */
const completed = (plan) => ({
  ...plan,
  players: plan.players.map((player, place) => ({
    ...player,
    name: player.name.trim() || t("players.nth", { number: place + 1 }),
  })),
  picked: plan.players.length === 2 ? plan.picked : [],
});

export function Setup({ app, step }) {
  const { settings, local } = app;
  const [plan, setPlan] = useState({ ...FIRST_PLAN, ...settings.last_game });
  const last = step === "tiles" || step === "baskets" ? step : GAMES[plan.game].calibration;
  const steps = local ? ["camera", "aim", "players", last] : ["players", "tiles"];
  const shown = steps.includes(step) ? step : steps[local && settings.set_up ? 2 : 0];

  // The demo brings a picture of its own, which would hide the table that is being set up.
  useEffect(() => {
    if (app.state.game?.demo) post("/api/demo/stop");
  }, []);

  async function start(thenGoTo) {
    if (local && !settings.set_up) await app.change({ set_up: true });
    await startGame(completed(plan), thenGoTo);
  }
  return html`
    <div class="page setup">
      <ol class="steps" aria-label=${t("page.setup")}>
        ${steps.map(
          (name, place) => html`
            <li>
              <a href="#/setup/${name}" aria-current=${name === shown ? "step" : undefined}>
                <span class="step-number">${place + 1}</span>
                <span class="step-name">${t(`step.${name}`)}</span>
              </a>
            </li>
          `,
        )}
      </ol>
      <${STEPS[shown]} app=${app} plan=${plan} change=${(changes) => setPlan({ ...plan, ...changes })} start=${start} />
    </div>
  `;
}
