// The toy game's descriptor. Its folder is served as console/lamps/, so it imports as any game does.
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "../parts/controls.js";
import { Scoreboard, UndoRedo } from "../parts/game-parts.js";
import { post } from "../requests.js";

const Table = ({ app: { state } }) => html`
  <h2>${t("lamps.goal", state.particulars)}</h2>
  <${Scoreboard} state=${state} />
  <${Button} onClick=${() => post("/api/lamps/flash")}>${t("entry.flash")}<//>
  <${UndoRedo} state=${state} />
`;

export default {
  icon: "star",
  fewestPlayers: 2,
  Table,
  rules: { rules: { goal: 5 } },
  words: () => new URL("words.json", import.meta.url),
};
