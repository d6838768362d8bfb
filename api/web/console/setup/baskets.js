// Step 4 for Attackboll: confirm or outline the three baskets, and then try a ball in each.
import { BASKETS } from "../../shared/round.js";
import { html, useEffect, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Trial } from "../attackboll/trial.js";
import { CameraView, hasPicture } from "../parts/camera.js";
import { Button, Field, Note, Segmented, Select } from "../parts/controls.js";
import { Advice } from "../parts/game-parts.js";
import { OutlineEditor } from "../parts/outline-editor.js";
import { post, send } from "../requests.js";
import { StepHead } from "./step.js";

const NO_OUTLINES = { left: [], middle: [], right: [] };

function Editor({ app, onSaved }) {
  const {
    camera,
    attackboll: { field },
  } = app.state;
  const [draft, setDraft] = useState(null);
  const [active, setActive] = useState("middle");
  const [holes, setHoles] = useState(field?.holes ?? null);
  const [warnings, setWarnings] = useState([]);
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

  /** Also takes a new picture of the empty field. */
  async function confirm() {
    const saved = await send("PUT", "/api/attackboll/baskets", { baskets: outlines, holes });
    if (!saved) return;
    // Whoever goes on in spite of a warning knows better: a print can look like a ball.
    const unheard = saved.warnings.filter(({ code }) => !warnings.some((heard) => heard.code === code));
    setWarnings(unheard);
    setDraft(null);
    if (!unheard.length) onSaved();
  }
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
            active=${active}
            onChange=${redraw}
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
      </div>
    </div>
  `;
}

export function BasketsStep({ app, start }) {
  const { state } = app;
  const playing = Boolean(state.attackboll);
  const [trying, setTrying] = useState(false);
  if (playing && trying) return html`<${Trial} app=${app} onBack=${() => setTrying(false)} />`;
  if (playing && hasPicture(state.camera)) return html`<${Editor} app=${app} onSaved=${() => setTrying(true)} />`;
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
