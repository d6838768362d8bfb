// Step 2: aiming the camera, with live advice, and the play area.
import { svgPoints } from "../../shared/geometry.js";
import { html, useEffect, useRef, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { useAim } from "../parts/aiming.js";
import { CameraView, hasPicture } from "../parts/camera.js";
import { Busy, Button, LinkButton, Note } from "../parts/controls.js";
import { Advice } from "../parts/game-parts.js";
import { OutlineEditor, insetRectangle } from "../parts/outline-editor.js";
import { StepHead } from "./step.js";

const LOOK_PAUSE_MS = 900;
/** Each gauge is good unless the referee gives one of these pieces of advice. */
const GAUGES = { size: ["too_small"], tilt: ["tilted"], light: ["glare", "too_dark"], focus: ["blurred"] };

function Gauges({ aim }) {
  const measured = {
    size: aim.tile_px && `${Math.round(aim.tile_px)} px`,
    tilt: aim.tilt_deg !== null && `${Math.round(aim.tilt_deg)}°`,
  };
  return html`
    <dl class="gauges">
      ${Object.entries(GAUGES).map(([name, codes]) => {
        const troubled = aim.advice.some((advice) => codes.includes(advice.code));
        const value = name in measured ? measured[name] : t(troubled ? "aim.poor" : "aim.good");
        return html`
          <div class=${troubled ? "warning" : value && "good"}>
            <dt>${t(`aim.${name}`)}</dt>
            <dd>${value || "–"}</dd>
          </div>
        `;
      })}
    </dl>
  `;
}

function Findings({ aim }) {
  if (!aim) return html`<${Busy}>${t("aim.looking")}<//>`;
  const advice = aim.advice.filter((each) => each.code !== "no_board");
  return html`
    <${Gauges} aim=${aim} />
    ${aim.room && html`<p><strong>${t("aim.room", { across: aim.room[0], down: aim.room[1] })}</strong></p>`}
    <${Advice} messages=${advice} />
    ${!aim.tiles.length && html`<${Note} tone="asking">${t("aim.lay_a_tile")}<//>`}
    ${aim.tiles.length > 0 && !advice.length && html`<${Note} tone="good">${t("aim.fine")}<//>`}
  `;
}

export function AimStep({ app }) {
  const { state, settings } = app;
  const { size } = state.camera;
  const ready = hasPicture(state.camera);
  const aim = useAim(ready && app.online, LOOK_PAUSE_MS);
  const [draft, setDraft] = useState(null);
  const saved = ready && settings.play_area?.map(([x, y]) => [x * size[0], y * size[1]]);
  const save = async (area) => (await app.change({ play_area: area })) && setDraft(null);
  const shares = draft?.length >= 3 && size && draft.map(([x, y]) => [x / size[0], y / size[1]]);
  // An area that is being drawn is kept, however the step is left.
  const unsaved = useRef();
  unsaved.current = shares;
  useEffect(() => () => unsaved.current && app.change({ play_area: unsaved.current }), []);

  return html`
    <${StepHead} title=${t("aim.title")} lead=${t("aim.lead")}>
      <${LinkButton} icon="next" look="primary large" href="#/setup/players">${t("next")}<//>
    <//>
    <div class="with-side">
      <div class="card">
        <${CameraView} app=${app} showsArea=${!draft}>
          ${
            ready &&
            html`
              <svg class="marks aim-marks" viewBox="0 0 ${size[0]} ${size[1]}" aria-hidden="true">
                ${aim?.tiles.map((tile) => html`<polygon points=${svgPoints(tile.corners)} />`)}
              </svg>
            `
          }
          ${draft && html`<${OutlineEditor} size=${size} outlines=${{ draft }} active="draft" onChange=${setDraft} />`}
        <//>
      </div>
      ${
        ready &&
        html`
          <div class="stack">
            <div class="card stack"><${Findings} aim=${aim} /></div>
            <div class="card stack">
              <h2>${t("area")}</h2>
              <p class="soft">${t(draft ? "outline.hint" : "area.about")}</p>
              <div class="row">
                ${
                  draft
                    ? html`
                        <${Button}
                          icon="check"
                          look="primary"
                          disabled=${draft.length < 3}
                          onClick=${() => save(shares)}
                        >
                          ${t("save")}
                        <//>
                        <${Button} onClick=${() => setDraft(null)}>${t("cancel")}<//>
                      `
                    : html`
                        <${Button} icon="edit" onClick=${() => setDraft(saved || insetRectangle(size, 0.12))}>
                          ${t("area.draw")}
                        <//>
                        ${saved && html`<${Button} look="plain" onClick=${() => save(null)}>${t("area.clear")}<//>`}
                      `
                }
              </div>
            </div>
          </div>
        `
      }
    </div>
  `;
}
