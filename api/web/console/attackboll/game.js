// Attackboll's descriptor.
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { isFilming } from "../parts/camera.js";
import { Button } from "../parts/controls.js";
import { BasketsStep } from "../setup/baskets.js";
import { AttackbollCorrections } from "./corrections.js";
import { AttackbollTable } from "./table.js";
import { spokenTakingOut } from "./taking-out.js";

const BasketsFirst = ({ app: { state, local }, start }) =>
  isFilming(state.camera) &&
  local &&
  html`<${Button} look="large" onClick=${() => start("setup/baskets")}>${t("players.baskets_first")}<//>`;

export default {
  icon: "ball",
  fewestPlayers: 1,
  filmed: true,
  demo: true,
  styles: [new URL("attackboll.css", import.meta.url)],
  Table: AttackbollTable,
  Corrections: AttackbollCorrections,
  spokenTurn: spokenTakingOut,
  step: { name: "baskets", Step: BasketsStep, filmed: true, Shortcut: BasketsFirst },
};
