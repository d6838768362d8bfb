// The last step of setting up: one ball in each basket, and what the camera made of each.
import { BASKETS, FieldMarks } from "../../shared/round.js";
import { Icon } from "../../shared/icons.js";
import { html, useEffect, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { CameraView } from "../parts/camera.js";
import { Button, LinkButton, Note } from "../parts/controls.js";
import { Advice } from "../parts/game-parts.js";
import { OutlineEditor } from "../parts/outline-editor.js";
import { send } from "../requests.js";
import { StepHead } from "../setup/step.js";

const ICONS = {
  waiting: "ball",
  counted: "check",
  unsure: "question",
  unseen: "alert",
  other_colour: "question",
  several: "alert",
};

const Verdicts = ({ baskets }) => html`
  <ul class="trial" aria-live="polite">
    ${BASKETS.map(
      (basket) => html`
        <li class="verdict-${baskets[basket]}">
          <${Icon} name=${ICONS[baskets[basket]]} />
          <strong>${t(`basket.${basket}`)}</strong>
          <span>${t(`trial.${baskets[basket]}`)}</span>
        </li>
      `,
    )}
  </ul>
`;

const Ball = ({ ball, pointing, onPoint }) => html`
  <div class="card stack">
    <h2 class="row">
      ${t("ball")}${ball && html`<span class="ball-sample" style=${{ background: ball.colour }} />`}
    </h2>
    <p class="soft">${t(pointing ? "ball.click" : "ball.about")}</p>
    <div class="row">
      <${Button} icon="ball" aria-pressed=${pointing} onClick=${onPoint}>${t("ball.point")}<//>
      ${
        ball &&
        html`<${Button} look="plain" onClick=${() => send("DELETE", "/api/attackboll/ball")}>${t("ball.forget")}<//>`
      }
    </div>
  </div>
`;

export function Trial({ app, onBack }) {
  const { camera, attackboll } = app.state;
  const { field, trial } = attackboll;
  const [pointing, setPointing] = useState(false);
  // A referee that has been restarted has forgotten the trial.
  useEffect(() => void send("POST", "/api/attackboll/trial"), [app.state.run]);
  useEffect(() => () => void send("DELETE", "/api/attackboll/trial"), []);
  const asksForClick = trial?.advice.some(({ code }) => code === "trial_click");
  const mayBeHoles = field?.holes === false && Object.values(trial?.baskets ?? {}).includes("unseen");
  const pointAt = async (at) => (await send("PUT", "/api/attackboll/ball", { at })) && setPointing(false);
  return html`
    <${StepHead} title=${t("trial.title")} lead=${t("trial.lead")}>
      <${LinkButton} icon="play" look=${trial?.passed ? "primary large" : "large"} href="#/">
        ${t(trial?.passed ? "trial.play" : "trial.skip")}
      <//>
    <//>
    <div class="with-side">
      <div class="card">
        <${CameraView} app=${app}>
          ${
            pointing || asksForClick
              ? html`<${OutlineEditor} size=${camera.size} outlines=${field.baskets} onPoint=${pointAt} />`
              : field?.size && html`<${FieldMarks} field=${field} />`
          }
        <//>
      </div>
      <div class="stack">
        <div class="card stack">
          ${trial && html`<${Verdicts} baskets=${trial.baskets} />`}
          ${
            trial?.passed
              ? html`<${Note} tone="good">${t("trial.passed")}<//>`
              : html`<p class="soft">${t("trial.nothing")}</p>`
          }
          ${mayBeHoles && html`<p class="soft">${t("trial.say_holes")}</p>`}
          <${Advice} messages=${[...attackboll.advice, ...(trial?.advice ?? [])]} />
          <div class="row"><${Button} icon="back" look="plain" onClick=${onBack}>${t("trial.back")}<//></div>
        </div>
        <${Ball} ball=${field?.ball} pointing=${pointing} onPoint=${() => setPointing(!pointing)} />
      </div>
    </div>
  `;
}
