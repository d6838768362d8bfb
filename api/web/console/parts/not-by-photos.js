// What to do about a game that must be filmed, while the referee is taking a photo a turn.
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { send } from "../requests.js";
import { Button, LinkButton } from "./controls.js";

export const NotByPhotos = ({ app: { local } }) => html`
  <div class="note warning strip" role="status">
    <span class="grow">${t("message.only_photos")}</span>
    ${
      local &&
      html`
        <${Button} onClick=${() => send("PUT", "/api/source", { source: null })}>${t("match.by_hand")}<//>
        <${LinkButton} icon="camera" look="primary" href="#/setup/camera">${t("camera.choose")}<//>
      `
    }
  </div>
`;
