// Setting up: camera, aim, players, and then the tiles or the baskets. Each step is remembered for next time.
import { html, useEffect } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { GAMES } from "../games.js";
import { isByPhotos } from "../parts/camera.js";
import { post } from "../requests.js";
import { startGame } from "../starting.js";
import { AimStep } from "./aim.js";
import { CameraStep } from "./camera.js";
import { keepDraft, useDraft } from "./draft.js";
import { PlayersStep } from "./players.js";

const STEPS = { camera: CameraStep, aim: AimStep, players: PlayersStep };

/** A phone that is passed round is aimed anew for each photo. */
export const cameraSteps = (camera) => (isByPhotos(camera) ? ["camera"] : ["camera", "aim"]);

/** The last game's players and rules. The rules of the other games are those of a first game. */
function firstPlan(last) {
  const [first] = Object.keys(GAMES);
  const players = Array.from({ length: GAMES[first].fewestPlayers }, () => ({ name: "", seat: null }));
  const others = Object.entries(GAMES).filter(([name]) => name !== last?.game);
  return Object.assign({ game: first, players }, last, ...others.map(([, game]) => game.rules));
}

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
  const [plan, change] = useDraft(firstPlan(settings.last_game?.game in GAMES ? settings.last_game : null), settings);
  const { camera } = app.state;
  const isOffered = (own) => own && (local || own.onPhone) && !(own.filmed && isByPhotos(camera));
  const own = Object.values(GAMES).map((game) => game.step).filter(isOffered);
  const last = own.find(({ name }) => name === step) ?? own.find((each) => each === GAMES[plan.game].step);
  const steps = [...(local ? cameraSteps(camera) : []), "players", ...(last ? [last.name] : [])];
  const shown = steps.includes(step) ? step : settings.set_up ? "players" : steps[0];

  // The demo brings a picture of its own, which would hide the table that is being set up.
  useEffect(() => {
    if (app.state.game?.demo) post("/api/demo/stop");
  }, []);

  async function start(thenGoTo) {
    if (local && !settings.set_up) await app.change({ set_up: true });
    if (await startGame(completed(plan), thenGoTo)) keepDraft(null);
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
      <${STEPS[shown] ?? last.Step} app=${app} plan=${plan} change=${change} start=${start} />
    </div>
  `;
}
