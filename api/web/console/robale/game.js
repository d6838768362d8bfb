// Robale's descriptor.
import { html } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { LinkButton } from "../parts/controls.js";
import { TilesStep } from "../setup/tiles.js";
import { AmendDialog } from "./amend.js";
import { RobaleCorrections } from "./corrections.js";
import { RobaleOptions } from "./options.js";
import { RobaleTable } from "./table.js";

const TeachFirst = () => html`<${LinkButton} look="large" href="#/setup/tiles">${t("players.teach_first")}<//>`;

export default {
  icon: "board",
  fewestPlayers: 2,
  seated: true,
  demo: true,
  Table: RobaleTable,
  Corrections: RobaleCorrections,
  Amend: AmendDialog,
  Options: RobaleOptions,
  spokenTurn: ({ tiles, events }, turn) => (tiles.length ? turn : events.length ? "" : t("turn.start")),
  rules: { deck: 96, dead_ends_allowed: false, picked: [] },
  step: { name: "tiles", Step: TilesStep, onPhone: true, Shortcut: TeachFirst },
};
