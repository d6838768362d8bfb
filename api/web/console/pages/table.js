// The table page: the game being played, or the way into one.
import { Board } from "../../shared/board.js";
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { DemoStrip, startDemo } from "../demo.js";
import { GAMES } from "../games.js";
import { Button, LinkButton } from "../parts/controls.js";
import { SpeechOffer } from "../speech.js";
import { PlayAgain, describePlan } from "../starting.js";

const piece = (species, kind, sides) => ({ species, kind, sides: [...sides] });

const EMBLEM = {
  palette: {},
  tiles: [
    { cell: [0, 0], fragments: [piece("red", "head", "E")] },
    { cell: [0, 1], fragments: [piece("red", "body", "WS")] },
    { cell: [0, 2], fragments: [piece("blue", "tail", "S")] },
    { cell: [0, 3], fragments: [piece("yellow", "body", "SE")] },
    { cell: [0, 4], fragments: [piece("yellow", "head", "W")] },
    { cell: [1, 1], fragments: [piece("red", "body", "NE")] },
    { cell: [1, 2], fragments: [piece("red", "body", "WE"), piece("blue", "body", "NS")] },
    { cell: [1, 3], fragments: [piece("red", "tail", "W"), piece("yellow", "tail", "N")] },
    { cell: [2, 2], fragments: [piece("blue", "head", "N")] },
  ],
};

function Welcome({ app: { settings, local } }) {
  const last = settings.last_game;
  return html`
    <div class="page narrow welcome">
      <div class="emblem" aria-hidden="true"><${Board} scene=${EMBLEM} /></div>
      <h1>${t(last ? "home.again" : "home.title")}</h1>
      <p class="lead">${last ? describePlan(last) : t("home.text")}</p>
      <div class="row centred">
        ${last && html`<${PlayAgain} plan=${last} />`}
        <${LinkButton} look=${last ? "large" : "primary large"} href="#/setup">
          ${t(last ? "page.setup" : "home.set_up")}
        <//>
        ${
          local && html`<${Button} icon="play" look="large" onClick=${() => startDemo()}>${t("demo.title")}<//>`
        }
      </div>
      <a href="#/photo">${t("home.photo")}</a>
    </div>
  `;
}

export function Table({ app }) {
  const { game } = app.state;
  if (!game) return html`<${Welcome} app=${app} />`;
  return html`
    <div class="table-page">
      <h1 class="for-readers">${t(`game.${game.game}`)}</h1>
      ${game.demo ? html`<${DemoStrip} local=${app.local} />` : html`<${SpeechOffer} ...${app} />`}
      <${GAMES[game.game].Table} key=${game.id} app=${app} />
    </div>
  `;
}
