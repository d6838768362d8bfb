// Gladiatorerna's descriptor.
import { currentHeat } from "../../shared/roles.js";
import attackboll from "../attackboll/game.js";
import { MatchCorrections } from "./corrections.js";
import { MatchOptions } from "./options.js";
import { MatchTable } from "./table.js";

export default {
  icon: "trophy",
  fewestPlayers: 2,
  Table: MatchTable,
  Corrections: MatchCorrections,
  Options: MatchOptions,
  rules: { events: [], everyone_challenges: false, wrong_guess_moves: false, both_climb: true },
  spokenTurn: (state, turn) => attackboll.spokenTurn(state) ?? `${currentHeat(state.gladiatorerna).event.title}. ${turn}`,
  step: attackboll.step,
};
