// Step 4 for Attackboll: confirm or outline the three baskets, and perhaps point at a ball.
import { BASKETS } from "../../shared/round.js";
import { html, useEffect, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { CameraView, hasPicture } from "../parts/camera.js";
import { Button, Field, Note, Segmented, Select } from "../parts/controls.js";
import { Advice } from "../parts/game-parts.js";
import { OutlineEditor } from "../parts/outline-editor.js";
import { post, send } from "../requests.js";
import { goTo } from "../routing.js";
import { StepHead } from "./step.js";

const NO_OUTLINES = { left: [], middle: [], right: [] };

function Ball({ ball, pointing, onPoint }) {
  return html`
    <div class="card stack">
      <h2 class="row">
        ${t("ball")}${ball && html`<span class="ball-sample" style=${{ background: ball.colour }} />`}
      </h2>
      <p class="soft">${t(pointing ? "ball.click" : "ball.about")}</p>
      <div class="row">
        <${Button} icon="ball" aria-pressed=${pointing} onClick=${onPoint}>${t("ball.point")}<//>
        ${
          ball &&
          html`<${Button} look="plain" onClick=${() => send("DELETE", "/api/attackboll/ball")}>${t("ball.blue")}<//>`
        }
      </div>
    </div>
  `;
}

function Editor({ app }) {
  const {
    camera,
    attackboll: { field },
  } = app.state;
  const [draft, setDraft] = useState(null);
  const [active, setActive] = useState("middle");
  const [holes, setHoles] = useState(field?.holes ?? null);
  const [warnings, setWarnings] = useState([]);
  const [pointing, setPointing] = useState(false);
  const outlines = draft ?? field?.baskets ?? NO_OUTLINES;
  const labels = Object.fromEntries(BASKETS.map((basket) => [basket, t(`basket.${basket}`)]));
  const redraw = (outline) => setDraft({ ...outlines, [active]: outline });

  async function propose() {
    const found = await post("/api/attackboll/baskets/propose");
    if (!found) return;
    setDraft(found.baskets ?? NO_OUTLINES);
    setWarnings(found.baskets ? found.warnings : [{ code: "baskets_not_found", text: "" }]);
  }
  useEffect(() => {
    if (!field) propose();
  }, []);

  /** Saving takes a new picture of the empty field, so it is done only if there is a reason. True if all is well. */
  async function save() {
    if (!draft && holes === field.holes && !warnings.length) return true;
    const saved = await send("PUT", "/api/attackboll/baskets", { baskets: outlines, holes });
    if (!saved) return false;
    // Whoever goes on in spite of a warning knows better: a print can look like a ball.
    const unheard = saved.warnings.filter(({ code }) => !warnings.some((heard) => heard.code === code));
    setWarnings(unheard);
    setDraft(null);
    return !unheard.length;
  }
  const confirm = async () => (await save()) && goTo("");
  const pointAt = async (at) => (await send("PUT", "/api/attackboll/ball", { at })) && setPointing(false);
  const complete = BASKETS.every((basket) => outlines[basket].length >= 3);
  const kinds = [
    [null, t("holes.unknown")],
    [false, t("holes.no")],
    [true, t("holes.yes")],
  ];

  return html`
    <${StepHead} title=${t("baskets.title")} lead=${t("baskets.lead")}>
      <${Button} icon="check" look="primary large" disabled=${!complete} onClick=${confirm}>${t("baskets.confirm")}<//>
    <//>
    <div class="with-side">
      <div class="card">
        <${CameraView} app=${app}>
          <${OutlineEditor}
            size=${camera.size}
            outlines=${outlines}
            labels=${labels}
            active=${pointing ? undefined : active}
            onChange=${redraw}
            onPoint=${pointing ? pointAt : undefined}
          />
        <//>
      </div>
      <div class="stack">
        <${Advice} messages=${warnings} />
        <div class="card stack">
          <${Segmented}
            label=${t("step.baskets")}
            options=${Object.entries(labels)}
            value=${active}
            onChange=${setActive}
          />
          <p class="soft">${t("outline.hint")}</p>
          <div class="row">
            <${Button} onClick=${() => redraw([])}>${t("baskets.redraw")}<//>
            <${Button} look="plain" onClick=${propose}>${t("baskets.find")}<//>
          </div>
          <${Field} label=${t("holes")}><${Select} options=${kinds} value=${holes} onChange=${setHoles} /><//>
        </div>
        ${
          complete &&
          html`
            <${Ball}
              ball=${field?.ball}
              pointing=${pointing}
              onPoint=${async () => (await save()) && setPointing(!pointing)}
            />
          `
        }
      </div>
    </div>
  `;
}

export function BasketsStep({ app, start }) {
  const { state } = app;
  const playing = Boolean(state.attackboll);
  if (playing && hasPicture(state.camera)) return html`<${Editor} app=${app} />`;
  return html`
    <${StepHead} title=${t("baskets.title")} lead=${t("baskets.lead")}>
      ${
        !playing &&
        html`
          <${Button} icon="play" look="primary large" onClick=${() => start("setup/baskets")}>${t("players.start")}<//>
        `
      }
    <//>
    <${Note} tone="asking">${t(playing ? "message.no_picture" : "baskets.start_first")}<//>
  `;
}
