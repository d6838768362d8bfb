// Heats that a camera can count. It only proposes: a person's tap enters the result.
import { isTimed } from "../../shared/round.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { RoundHead, RoundPanel, StartOrStop } from "../attackboll/round-panel.js";
import { FieldView } from "../attackboll/table.js";
import { CameraView, isFilming } from "../parts/camera.js";
import { Button, LinkButton, Note } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { OutlineEditor, insetRectangle } from "../parts/outline-editor.js";
import { post } from "../requests.js";
import { EntryForm } from "./entry-form.js";

function Baskets({ app, heat, onSubmit }) {
  const { state } = app;
  const [byHand, setByHand] = useState(false);
  const [player] = heat.roles.challengers;
  const { round } = state.attackboll;
  const seen = isFilming(state.camera);

  if (byHand || !seen || !state.attackboll.field) {
    return html`
      <div class="row apart">
        <${RoundHead} app=${app} round=${isTimed(round) ? round : null} player=${player} counted=${false} />
        <div class="row">
          <${StartOrStop} round=${round} player=${player} look="large" />
          ${
            seen &&
            byHand &&
            html`<${Button} icon="camera" look="large" onClick=${() => setByHand(false)}>${t("match.by_camera")}<//>`
          }
          ${
            seen &&
            !byHand &&
            app.local &&
            html`<${LinkButton} icon="camera" look="large" href="#/setup/baskets">${t("match.by_camera")}<//>`
          }
        </div>
      </div>
      <${EntryForm} form=${heat.form} heat=${heat} onSubmit=${onSubmit} />
    `;
  }
  const done = round?.phase === "done";
  return html`
    <div class="filmed-heat">
      <${FieldView} app=${app} round=${round} />
      <${RoundPanel} app=${app} round=${round} player=${player} awaitsStart=${!round}>
        ${
          done &&
          html`
            <${Button}
              icon="check"
              look=${round.unsure.length ? "grow" : "primary large grow whole"}
              onClick=${() => onSubmit(round.counts)}
            >
              ${t("match.enter_points", { count: round.points })}
            <//>
          `
        }
        ${
          done
            ? html`
                <${Button} icon="rotate" onClick=${() => post("/api/attackboll/round/start", { player })}>
                  ${t("match.replay")}
                <//>
              `
            : html`<${StartOrStop} round=${round} player=${player} />`
        }
        ${
          (!round || done) &&
          html`<${Button} look="plain" onClick=${() => setByHand(true)}>${t("match.by_hand")}<//>`
        }
      <//>
    </div>
  `;
}

function CushionDialog({ app, onCounted, onClose }) {
  const { size } = app.state.camera;
  const [area, setArea] = useState(app.preferences.cushions[size] ?? insetRectangle(size, 0.25));
  async function count() {
    const counted = await post("/api/attackboll/cushions", { area });
    app.prefer({ cushions: { [size]: area } });
    if (counted) onCounted(counted);
  }
  return html`
    <${Dialog} wide title=${t("cushions.count")} onClose=${onClose}>
      <p>${t("cushions.about")}</p>
      <${CameraView} app=${app}>
        <${OutlineEditor} size=${size} outlines=${{ area }} active="area" onChange=${setArea} />
      <//>
      <div class="row end">
        <${Button} icon="camera" look="primary" disabled=${area.length < 3} onClick=${count}>${t("cushions.now")}<//>
      </div>
    <//>
  `;
}

function Cushions({ app, heat, onSubmit }) {
  const [counting, setCounting] = useState(false);
  const [counted, setCounted] = useState(null);
  const given = counted && !counted.too_many ? { red: counted.red, blue: counted.blue } : undefined;
  return html`
    ${
      counted &&
      html`
        <${Note} tone=${counted.unsure ? "warning" : "asking"}>
          ${t(counted.too_many ? "cushions.too_many" : counted.unsure ? "cushions.unsure" : "cushions.seen", counted)}
        <//>
      `
    }
    <${EntryForm}
      key=${JSON.stringify(given)}
      form=${heat.form}
      heat=${heat}
      given=${given}
      onSubmit=${onSubmit}
    />
    ${
      isFilming(app.state.camera) &&
      html`
        <div class="row"><${Button} icon="camera" onClick=${() => setCounting(true)}>${t("cushions.count")}<//></div>
      `
    }
    ${
      counting &&
      html`
        <${CushionDialog}
          app=${app}
          onClose=${() => setCounting(false)}
          onCounted=${(count) => (setCounted(count), setCounting(false))}
        />
      `
    }
  `;
}

/** By what a form says that a camera could count. */
export const CAMERA_FORMS = { baskets: Baskets, cushions: Cushions };
