// Every ruling so far, newest first, each with the picture that it rests on.
import { address } from "../../shared/api.js";
import { Icon } from "../../shared/icons.js";
import { namesOf } from "../../shared/players.js";
import { TilePicture } from "../../shared/tile.js";
import { classes, html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Button } from "../parts/controls.js";
import { AmendDialog } from "./amend.js";
import { whatHappened } from "./rulings.js";

const SHOWN_AT_FIRST = 12;
const ICONS = { end_turn: "next", pass: "next", adjust: "edit", last_round: "clock", end: "trophy" };

function Thumbnail({ event, palette }) {
  if (event.evidence) return html`<img src=${address(event.evidence)} alt="" loading="lazy" />`;
  if (event.tile) return html`<${TilePicture} fragments=${event.tile.fragments} palette=${palette} />`;
  return html`<${Icon} name=${ICONS[event.type] ?? "check"} />`;
}

/** In the advanced variant a worm may score for the player who did not finish it. */
const Gains = ({ event, names }) =>
  names.map((name) => {
    const points = event.scores.reduce((sum, line) => sum + (line.player === name ? line.points : 0), 0);
    return (
      points !== 0 &&
      html`
        <span class="pill sunny">
          ${name !== event.player && html`<span class="clipped">${name}</span>`}${points > 0 && "+"}${points}
        </span>
      `
    );
  });

const Ruling = ({ event, names, palette, onOpen }) => html`
  <li>
    <button type="button" class=${classes("ruling", `verdict-${event.verdict}`)} onClick=${onOpen}>
      <span class="thumbnail"><${Thumbnail} event=${event} palette=${palette} /></span>
      <span class="ruling-words">
        <strong class="clipped">${event.player ?? t("history.table")}</strong>
        <span>${whatHappened(event)}</span>
      </span>
      <${Gains} event=${event} names=${names} />
      ${
        event.amended &&
        html`<span class="amended" role="img" aria-label=${t("amended")}><${Icon} name="edit" /></span>`
      }
    </button>
  </li>
`;

export function History({ state }) {
  const [all, setAll] = useState(false);
  const [open, setOpen] = useState(null);
  const undone = state.undone.map((event) => ({ ...event, verdict: "undone" }));
  const events = [...state.events, ...undone].reverse().sort((one, other) => other.id - one.id);
  return html`
    <section class="history" aria-label=${t("history")}>
      <ol>
        ${events.slice(0, all ? undefined : SHOWN_AT_FIRST).map(
          (event) => html`
            <${Ruling}
              key="${event.id} ${event.type}"
              event=${event}
              names=${namesOf(state)}
              palette=${state.robale.species}
              onOpen=${() => setOpen(event)}
            />
          `,
        )}
        ${!events.length && html`<li class="soft nothing-yet">${t("history.empty")}</li>`}
        ${
          !all &&
          events.length > SHOWN_AT_FIRST &&
          html`<li><${Button} onClick=${() => setAll(true)}>${t("history.all")}<//></li>`
        }
      </ol>
      ${open && html`<${AmendDialog} state=${state} id=${open.id} type=${open.type} onClose=${() => setOpen(null)} />`}
    </section>
  `;
}
