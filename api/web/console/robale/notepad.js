// The rulebook's notepad, for a table with no camera or with tiles that we cannot read.
import { Banner } from "../../shared/banner.js";
import { callsOf } from "../../shared/calls.js";
import { Avatar, namesOf } from "../../shared/players.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "../parts/controls.js";
import { WinnerBanner } from "../parts/game-parts.js";
import { post } from "../requests.js";
import { isNotedWorm } from "./rulings.js";

const SHORTEST = 2;
const LENGTHS_AT_ONCE = 14;

/** Whether the notepad is open, and a way to change that. A game that has been kept on it opens on it. */
export const useNotepad = (state) => useState(() => !state.tiles.length && state.robale.sheet.some(isNotedWorm));

function Heading({ app, player }) {
  if (app.state.over) return html`<${WinnerBanner} app=${app} />`;
  const call = callsOf(app.news).pop();
  const asking = { tone: "plain", icon: "edit", title: t(player ? "notepad.length" : "notepad.who") };
  return html`<${Banner} call=${player || !call ? asking : call} />`;
}

export function Notepad({ app }) {
  const names = namesOf(app.state);
  const [player, setPlayer] = useState(null);
  const [count, setCount] = useState(LENGTHS_AT_ONCE);
  const note = async (length) => (await post("/api/worms", { player, length })) && setPlayer(null);
  return html`
    <div class="referee-says" role="status"><${Heading} app=${app} player=${player} /></div>
    <section class="card stack notepad" aria-label=${t("notepad")}>
      <div class="notepad-players" role="group" aria-label=${t("notepad.who")}>
        ${names.map(
          (name) => html`
            <${Button}
              look="large"
              aria-pressed=${name === player}
              disabled=${app.state.over}
              onClick=${() => setPlayer(name)}
            >
              <${Avatar} name=${name} names=${names} />
              <span class="clipped">${name}</span>
            <//>
          `,
        )}
      </div>
      <div class="notepad-lengths" role="group" aria-label=${t("notepad.length")}>
        ${Array.from({ length: count }, (_, place) => SHORTEST + place).map(
          (length) => html`<${Button} look="large" disabled=${!player} onClick=${() => note(length)}>${length}<//>`,
        )}
        <${Button} icon="more" look="large" label=${t("notepad.longer")} onClick=${() => setCount(2 * count)} />
      </div>
    </section>
  `;
}

/** Takes the place of End turn, since the notepad knows no turns. */
export const EndNotedGame = ({ state }) => html`
  <${Button} icon="flag" look="large" disabled=${state.over} onClick=${() => post("/api/end-game")}>
    ${t("end_game")}
  <//>
`;
