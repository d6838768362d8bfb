// Step 1: which camera, and which way up.
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { CameraView, LivePicture, isByPhotos, isFilming } from "../parts/camera.js";
import { Busy, Button, Field, Form, LinkButton } from "../parts/controls.js";
import { send, useFetched } from "../requests.js";
import { BROWSER, MountsExplained, Pairing, PhoneWays, WarningExplained } from "./phone-camera.js";
import { StepHead } from "./step.js";

const PREVIEW_PAUSE_MS = 400;

const Preview = ({ camera, onChoose }) => html`
  <button type="button" class="choice" aria-pressed=${camera.in_use} onClick=${onChoose}>
    <${LivePicture} path=${camera.preview} label=${t("camera.preview")} pauseMs=${PREVIEW_PAUSE_MS} />
    <span class="clipped">${camera.name}</span>
  </button>
`;

function ChosenCamera({ app, onRelease }) {
  const { settings } = app;
  return html`
    <div class="card stack">
      <${CameraView} app=${app} />
      <div class="row">
        <${Button} icon="mirror" aria-pressed=${settings.mirror} onClick=${() => app.change({ mirror: !settings.mirror })}>
          ${t("camera.mirror")}
        <//>
        <${Button} icon="rotate" onClick=${() => app.change({ rotate: (settings.rotate + 90) % 360 })}>
          ${t("camera.rotate")}${settings.rotate > 0 && ` ${settings.rotate}°`}
        <//>
        ${onRelease && html`<${Button} icon="close" look="plain" onClick=${onRelease}>${t("camera.release")}<//>`}
      </div>
    </div>
  `;
}

export function CameraStep({ app }) {
  const { state } = app;
  const [searches, setSearches] = useState(0);
  const [found] = useFetched("/api/cameras", [searches, state.camera.name]);
  const [typed, setTyped] = useState("");
  const [opening, setOpening] = useState(false);
  const [pairings, setPairings] = useState(0);
  const { kind } = state.camera;
  const byPhotos = isByPhotos(state.camera);
  const ready = isFilming(state.camera);
  const pairing = html`<${Pairing} kind=${kind} reasons=${[pairings, state.connection]} />`;
  const awaitsPhone = byPhotos || (kind === BROWSER && state.camera.status !== "ok");

  async function choose(source) {
    setOpening(true);
    await send("PUT", "/api/source", { source });
    setOpening(false);
  }

  return html`
    <${StepHead} title=${t("camera.title")} lead=${t("camera.any")}>
      ${
        ready || byPhotos
          ? html`
              <${LinkButton} icon="next" look="primary large" href=${byPhotos ? "#/setup/players" : "#/setup/aim"}>
                ${t("next")}
              <//>
            `
          : html`<${LinkButton} look="large" href="#/setup/players">${t("camera.without")}<//>`
      }
    <//>
    <div class="with-side">
      <div class="stack">
        ${
          awaitsPhone
            ? html`<div class="card">${pairing}</div>`
            : html`<${ChosenCamera} app=${app} onRelease=${ready && (() => choose(null))} />`
        }
        ${awaitsPhone && !byPhotos && html`<${WarningExplained} />`} ${!byPhotos && html`<${MountsExplained} />`}
        ${kind === BROWSER && !awaitsPhone && html`<div class="card">${pairing}</div>`}
      </div>
      <div class="stack">
        <${PhoneWays} kind=${kind} onChoose=${choose} onPaired=${() => setPairings(pairings + 1)} />
        <div class="card stack">
          <div class="row apart">
            <h2>${t("camera.found")}</h2>
            <${Button}
              icon="rotate"
              look="plain"
              label=${t("camera.search")}
              onClick=${() => setSearches(searches + 1)}
            />
          </div>
          ${found?.cameras.length === 0 && html`<p class="soft">${t("camera.none_found")}</p>`}
          <div class="previews">
            ${found?.cameras.map(
              (camera) => html`
                <${Preview} key=${camera.number} camera=${camera} onChoose=${() => choose(String(camera.number))} />
              `,
            )}
          </div>
        </div>
        <${Form} class="card stack" onSubmit=${() => choose(typed.trim())}>
          <${Field} label=${t("camera.address")} hint=${t("camera.address_hint")}>
            <input
              required
              spellcheck=${false}
              autocomplete="off"
              placeholder="http://192.168.1.20:8080/video"
              value=${typed}
              onInput=${(event) => setTyped(event.target.value)}
            />
          <//>
          ${
            opening
              ? html`<${Busy}>${t("camera.status.starting")}<//>`
              : html`<${Button} type="submit">${t("camera.connect")}<//>`
          }
        <//>
      </div>
    </div>
  `;
}
