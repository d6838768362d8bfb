// The whole match at a glance: every heat with its result, which can be opened and corrected.
import { address } from "../../shared/api.js";
import { Icon } from "../../shared/icons.js";
import { classes, html, useState } from "../../shared/ui.js";
import { listed, t } from "../../shared/words.js";
import { useCorrecting } from "../correcting.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { TakeCorrectionBack } from "../parts/undo.js";
import { EntryForm, answerText } from "./entry-form.js";

const stepText = (step, heat) =>
  step.form.fields
    .filter((field) => field.name in step.answers)
    .map((field) => answerText(field, step.answers[field.name], heat, step.answers))
    .join(" · ");

function HeatDialog({ heat, state, onClose }) {
  const { send } = useCorrecting();
  const [chosen, setChosen] = useState(heat.steps.length === 1 ? heat.steps[0].id : null);
  const step = heat.steps.find((each) => each.id === chosen);
  const evidence = state.events.find((event) => event.id === chosen)?.evidence;
  const closeAfter = async (work) => (await work) && onClose();
  return html`
    <${Dialog} title="${heat.event.title}: ${listed(heat.roles.challengers)}" onClose=${onClose}>
      ${
        heat.steps.length > 1 &&
        html`
          <p class="soft">${t("match.pick_step")}</p>
          <div class="row">
            ${heat.steps.map(
              (each, place) => html`
                <${Button} aria-pressed=${each === step} onClick=${() => setChosen(each.id)}>
                  ${place + 1}. ${stepText(each, heat)}
                <//>
              `,
            )}
          </div>
        `
      }
      ${evidence && html`<img class="evidence small" src=${address(evidence)} alt=${t("evidence")} />`}
      ${
        step &&
        html`
          <${EntryForm}
            key=${step.id}
            form=${step.form}
            heat=${heat}
            given=${step.answers}
            action=${t("save")}
            onSubmit=${(answers) => closeAfter(send("PUT", `/api/match/steps/${step.id}`, { answers }))}
          />
          <${TakeCorrectionBack} state=${state} id=${step.id} onDone=${closeAfter} />
          <${Button} icon="undo" look="danger" onClick=${() => closeAfter(send("DELETE", `/api/events/${step.id}`))}>
            ${t("amend.undo")}
          <//>
        `
      }
    <//>
  `;
}

function HeatChip({ heat, isCurrent, onOpen }) {
  const { challengers } = heat.roles;
  const others = Object.keys(heat.points).filter((name) => !challengers.includes(name));
  const players = [...challengers, ...others];
  const pointsOf = (name) =>
    Object.hasOwn(heat.points, name) ? `${others.includes(name) ? "+" : ""}${heat.points[name]}` : "";
  const words = players.map((name) => `${name} ${pointsOf(name)}`.trim()).join(", ") || t("match.two_best");
  return html`
    <button
      type="button"
      class=${classes("heat", heat.is_over && "over", isCurrent && "current")}
      disabled=${!heat.steps.length}
      aria-label="${heat.event.title}: ${words}"
      onClick=${onOpen}
    >
      <span class="heat-results">
        ${players.map(
          (name) => html`
            <span><span class="clipped">${name}</span> <strong>${pointsOf(name)}</strong></span>
          `,
        )}
        ${!players.length && words}
      </span>
      ${heat.steps.some((step) => step.amended) && html`<${Icon} name="edit" />`}
    </button>
  `;
}

export function Programme({ match, state }) {
  const [open, setOpen] = useState(null);
  const titles = [...new Set(match.heats.map((heat) => heat.event.title))];
  const opened = match.heats.find((heat) => heat.number === open);
  return html`
    <section class="programme" aria-label=${t("match.programme")}>
      <ol>
        ${titles.map((title) => {
          const heats = match.heats.filter((heat) => heat.event.title === title);
          return html`
            <li class=${classes("card", heats.some((heat) => heat.number === match.current) && "current")}>
              <h3>
                ${title}${heats.every((heat) => heat.is_over) && html`<${Icon} name="check" />`}
              </h3>
              ${heats.map(
                (heat) => html`
                  <${HeatChip}
                    heat=${heat}
                    isCurrent=${heat.number === match.current}
                    onOpen=${() => setOpen(heat.number)}
                  />
                `,
              )}
            </li>
          `;
        })}
      </ol>
      ${opened && html`<${HeatDialog} heat=${opened} state=${state} onClose=${() => setOpen(null)} />`}
    </section>
  `;
}
