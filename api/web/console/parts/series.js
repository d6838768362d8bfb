// An evening's series of games.
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { post } from "../requests.js";
import { Button } from "./controls.js";

export const NextGame = ({ series }) =>
  series &&
  html`
    <${Button} icon="next" look="large" onClick=${() => post("/api/series/next")}>
      <span class="clipped">${t("series.next", { name: series.next_first })}</span>
    <//>
  `;
