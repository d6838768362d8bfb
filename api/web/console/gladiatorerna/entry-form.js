// An event's form, as taps. It knows no event by name: the referee describes the fields.
import { classes, html, useState } from "../../shared/ui.js";
import { t, translated } from "../../shared/words.js";
import { Button } from "../parts/controls.js";

const needed = (form, answers) =>
  form.fields.filter((field) => field.only_if.every(({ field: name, answer }) => answers[name] === answer));

const optionsOf = (field) =>
  field.kind === "count" ? Array.from({ length: field.most + 1 }, (_, count) => count) : field.options;

/** A question may be put differently after an earlier answer, under a key such as `field.call.challenger`. */
const wording = (key, answers, values) =>
  Object.values(answers).reduce((text, earlier) => translated(`${key}.${earlier}`, text, values), t(key, values));

/** An answer in words. A role is shown as whoever has it in this heat. */
export function answerText(field, answer, { roles }, answers) {
  if (field.kind === "count" || field.of_players) return String(answer);
  const role = { challenger: roles.challengers[0], gladiator: roles.gladiators[0] }[answer];
  return role ?? wording(`option.${answer}`, answers);
}

const questionText = (field, { roles }, answers) =>
  wording(`field.${field.name}`, answers, { name: field.player ?? roles.challengers[0], gladiator: roles.gladiators[0] });

/** An answer goes when its question is no longer asked, or is now put differently: it answered something else. */
function withAnswer(form, heat, before, field, option) {
  const now = { ...before, [field.name]: option };
  for (const later of form.fields.slice(form.fields.indexOf(field) + 1)) {
    const isTheSame = questionText(later, heat, before) === questionText(later, heat, now);
    if (!isTheSame || !needed(form, now).includes(later)) delete now[later.name];
  }
  return now;
}

/**
 * An empty form is sent by the tap that completes it. One that starts from `given` answers, a camera's or an
 * earlier entry's, waits for its `action` button; so does one that was refused, as more than one answer may be wrong.
 */
export function EntryForm({ form, heat, given, action, onSubmit }) {
  const [answers, setAnswers] = useState(given ?? {});
  const [refused, setRefused] = useState(false);
  const waits = given || refused;
  const open = (now) => needed(form, now).find((field) => !(field.name in now));
  const submit = (now) => onSubmit(Object.fromEntries(needed(form, now).map(({ name }) => [name, now[name]])));

  async function send(now) {
    const accepted = await submit(now);
    setRefused(!accepted);
    if (accepted && !given) setAnswers({});
  }

  async function answer(field, option) {
    const now = withAnswer(form, heat, answers, field, option);
    setAnswers(now);
    if (!waits && !open(now)) await send(now);
  }

  const buttonsFor = (field) => {
    const keyed = field === (open(answers) ?? form.fields[0]) && field.kind === "choice";
    return optionsOf(field).map(
      (option, place) => html`
        <${Button}
          look=${classes("large", !field.of_players && `option-${option}`)}
          aria-pressed=${answers[field.name] === option}
          aria-keyshortcuts=${keyed ? place + 1 : undefined}
          onClick=${() => answer(field, option)}
        >
          ${answerText(field, option, heat, answers)}
        <//>
      `,
    );
  };

  return html`
    <div class="stack entry-form">
      ${needed(form, answers).map(
        (field) => html`
          <div class="stack tight" key=${field.name} role="group" aria-label=${questionText(field, heat, answers)}>
            <h3>${questionText(field, heat, answers)}</h3>
            <div class="options ${field.kind}s">${buttonsFor(field)}</div>
          </div>
        `,
      )}
      ${
        waits &&
        html`
          <${Button}
            icon="check"
            look="primary large"
            disabled=${Boolean(open(answers))}
            onClick=${() => send(answers)}
          >
            ${action ?? t("match.confirm")}
          <//>
        `
      }
    </div>
  `;
}
