// The demo is always on offer, and always says that it is one.
import { html } from "../shared/ui.js";
import { t } from "../shared/words.js";
import { GAMES } from "./games.js";
import { Button, LinkButton } from "./parts/controls.js";
import { Dialog } from "./parts/dialog.js";
import { post } from "./requests.js";
import { goTo } from "./routing.js";

const gamesWithDemo = () => Object.keys(GAMES).filter((name) => GAMES[name].demo);

export async function startDemo(game = gamesWithDemo()[0]) {
  const started = await post("/api/demo", { game });
  if (started) goTo("");
  return started;
}

export const DemoDialog = ({ onClose }) => html`
  <${Dialog} title=${t("demo.title")} onClose=${onClose}>
    <p>${t("demo.about")}</p>
    <div class="row">
      ${gamesWithDemo().map(
        (game) => html`
          <${Button} icon="play" look="primary large grow" onClick=${async () => (await startDemo(game)) && onClose()}>
            ${t(`game.${game}`)}
          <//>
        `,
      )}
    </div>
  <//>
`;

export const DemoStrip = ({ local }) => html`
  <div class="note good strip">
    <span class="pill sunny">${t("demo")}</span>
    <span class="grow">${t("demo.strip")}</span>
    ${local && html`<${Button} look="plain" onClick=${() => post("/api/demo/stop")}>${t("demo.leave")}<//>`}
    ${local && html`<${LinkButton} look="primary" href="#/setup/camera">${t("home.set_up")}<//>`}
  </div>
`;
