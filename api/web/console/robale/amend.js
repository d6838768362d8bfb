// Looking at an earlier ruling and putting it right. All that follows it is ruled again.
import { address } from "../../shared/api.js";
import { namesOf } from "../../shared/players.js";
import { html, useMemo, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button, Note, Segmented } from "../parts/controls.js";
import { Confirm, Dialog } from "../parts/dialog.js";
import { ReportButton } from "../parts/report.js";
import { TileEditor } from "../parts/tile-editor.js";
import { TakeCorrectionBack } from "../parts/undo.js";
import { reasonsOf, whatHappened } from "./rulings.js";

const LAYS_A_TILE = ["start", "found", "place"];
const HAS_A_VERDICT = ["place", "remove"];

export const Labelled = ({ label, ...rest }) => html`
  <div class="row apart">
    <strong>${label}</strong>
    <${Segmented} label=${label} ...${rest} />
  </div>
`;

function verdictShown({ verdict, breach }) {
  if (verdict === "allowed") return true;
  return breach === "refused" ? false : null;
}

function RedoDialog({ event, onClose }) {
  const { post } = useCorrecting();
  return html`
    <${Confirm}
      title=${t("verdict.undone")}
      action=${t("redo")}
      onClose=${onClose}
      onConfirm=${() => post(`/api/events/${event.id}/redo`)}
    >
      ${t("amend.redo")}
    <//>
  `;
}

/** The last round or the end, where a tile or a turn brought it about. It has no entry of its own to correct. */
function MilestoneDialog({ event, onClose }) {
  const { post } = useCorrecting();
  const playOn = () => post("/api/last-round", { on: false });
  return html`
    <${Confirm}
      title=${whatHappened(event)}
      action=${t(event.type === "end" ? "choice.play_on" : "last_round.cancel")}
      onClose=${onClose}
      onConfirm=${playOn}
    >
      ${t(`milestone.${event.type}`)}
    <//>
  `;
}

/** `type` tells apart the events that share an id. Without, it is the entry's own. */
export function AmendDialog({ state, id, type, onClose }) {
  const { game, post, send } = useCorrecting();
  const [changes, setChanges] = useState({});
  const undone = useMemo(() => state.undone.find((each) => each.id === id), [id]);
  const event = state.events.find((each) => each.id === id);
  if (undone) return html`<${RedoDialog} event=${undone} onClose=${onClose} />`;
  if (!event) return null;
  const milestone = state.events.find((each) => each.id === id && each.type === type && each !== event);
  if (milestone) return html`<${MilestoneDialog} event=${milestone} onClose=${onClose} />`;
  const change = (more) => setChanges({ ...changes, ...more });
  const closeAfter = async (work) => (await work) && onClose();
  const evidence = event.evidence && address(event.evidence);
  const verdicts = [
    [null, t("amend.by_the_rules")],
    [true, t("allow")],
    [false, t("choice.foul")],
  ];
  const editable = [...LAYS_A_TILE, ...HAS_A_VERDICT].includes(event.type);

  return html`
    <${Dialog} title=${[event.player, whatHappened(event)].filter(Boolean).join(": ")} onClose=${onClose}>
      ${reasonsOf(event).map((reason) => html`<${Note} tone="bad">${reason}<//>`)}
      ${
        LAYS_A_TILE.includes(event.type)
          ? html`
              <${TileEditor}
                fragments=${changes.fragments ?? event.tile.fragments}
                palette=${state.robale.species}
                picture=${evidence}
                onChange=${(fragments) => change({ fragments })}
              />
            `
          : evidence && html`<img class="evidence" src=${evidence} alt=${t("evidence")} />`
      }
      ${
        event.type === "place" &&
        html`
          <${Labelled}
            label=${t("amend.who")}
            value=${changes.player ?? event.player}
            options=${namesOf(state).map((name) => [name, name])}
            onChange=${(player) => change({ player })}
          />
        `
      }
      ${
        HAS_A_VERDICT.includes(event.type) &&
        html`
          <${Labelled}
            label=${t("amend.verdict")}
            value=${"allowed" in changes ? changes.allowed : verdictShown(event)}
            options=${verdicts}
            onChange=${(allowed) => change({ allowed })}
          />
        `
      }
      <${TakeCorrectionBack} state=${state} id=${id} onDone=${closeAfter} />
      <div class="row apart">
        <${Button} icon="undo" look="danger" onClick=${() => closeAfter(send("DELETE", `/api/events/${id}`))}>
          ${t("amend.undo")}
        <//>
        ${event.tile && html`<${ReportButton} game=${game} event=${id} />`}
        ${
          editable &&
          html`
            <${Button}
              icon="check"
              look="primary"
              disabled=${!Object.keys(changes).length}
              onClick=${() => closeAfter(post(`/api/events/${id}/amend`, changes))}
            >
              ${t("save")}
            <//>
          `
        }
      </div>
    <//>
  `;
}
