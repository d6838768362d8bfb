// The games that the console can show. A new game adds its table, its options for a new game, and a line here.
import { AttackbollTable } from "./attackboll/table.js";
import { MatchOptions } from "./gladiatorerna/options.js";
import { MatchTable } from "./gladiatorerna/table.js";
import { RobaleOptions } from "./robale/options.js";
import { RobaleTable } from "./robale/table.js";

/** `calibration` names the set-up's last step; `seated` games use the side that an arm comes from. */
export const GAMES = {
  robale: {
    icon: "board",
    fewestPlayers: 2,
    seated: true,
    calibration: "tiles",
    Table: RobaleTable,
    Options: RobaleOptions,
  },
  attackboll: { icon: "ball", fewestPlayers: 1, calibration: "baskets", Table: AttackbollTable },
  gladiatorerna: { icon: "trophy", fewestPlayers: 2, calibration: "baskets", Table: MatchTable, Options: MatchOptions },
};
