// This browser's preferences, the phone, and the referee's own settings.
import { address } from "../../shared/api.js";
import { said } from "../../shared/calls.js";
import { playSound } from "../../shared/sounds.js";
import { html, useState } from "../../shared/ui.js";
import { LANGUAGES, t } from "../../shared/words.js";
import { Button, Field, LinkButton, Note, Segmented, Select, Switch } from "../parts/controls.js";
import { Copyable } from "../parts/copyable.js";
import { Advice } from "../parts/game-parts.js";
import { usePhoneLink } from "../parts/phone-link.js";
import { send } from "../requests.js";
import { cameraSteps } from "../setup/steps.js";
import { switchSpeech } from "../speech.js";

const THEMES = ["auto", "light", "dark"];
const LONGEST_GRACE_S = 60;
const SAMPLE_WORM = 5;

function ThisBrowser({ preferences, prefer }) {
  function switchSound(sound) {
    prefer({ sound });
    if (sound) playSound("worm", SAMPLE_WORM);
  }
  return html`
    <section class="card stack" aria-label=${t("settings.here")}>
      <h2>${t("settings.here")}</h2>
      <${Field} label=${t("language")}>
        <${Select}
          options=${[["", t("language.auto")], ...Object.entries(LANGUAGES)]}
          value=${preferences.language}
          onChange=${(language) => prefer({ language })}
        />
      <//>
      <${Segmented}
        label=${t("theme")}
        options=${THEMES.map((theme) => [theme, t(`theme.${theme}`)])}
        value=${preferences.theme}
        onChange=${(theme) => prefer({ theme })}
      />
      <${Switch} label=${t("sound")} hint=${t("sound.hint")} checked=${preferences.sound} onChange=${switchSound} />
      <${Switch}
        label=${t("speech")}
        hint=${t("speech.hint")}
        checked=${preferences.speech}
        onChange=${(speech) => switchSpeech(prefer, speech)}
      />
    </section>
  `;
}

function Phone({ connection }) {
  const { phone, listening, change, chooser } = usePhoneLink([connection], { forCamera: false });
  return html`
    <section class="card stack" aria-label=${t("phone")}>
      <h2>${t("phone")}</h2>
      <${Switch}
        label=${t("phone.switch")}
        hint=${t("phone.hint")}
        checked=${phone?.on ?? false}
        disabled=${!phone}
        onChange=${(on) => change({ on })}
      />
      ${
        phone?.for_camera &&
        html`
          <div class="row">
            <p class="soft grow">${t("phone.for_camera")}</p>
            <${Button} onClick=${() => change({ on: true })}>${t("phone.keep_on")}<//>
          </div>
        `
      }
      ${chooser}
      ${
        phone?.on &&
        html`
          <img class="qr" src=${address(`${phone.qr}?for=${listening}`)} key=${phone.token} alt=${t("phone.qr")} />
          <p class="soft">${t("phone.scan")}</p>
          <${Copyable} label=${t("phone.address")} text=${phone.url} />
        `
      }
    </section>
  `;
}

const TheTable = ({ state, settings, change }) => html`
  <section class="card stack" aria-label=${t("settings.table")}>
    <h2>${t("settings.table")}</h2>
    <${Field} label=${t("grace")} hint=${t("grace.hint")}>
      <input
        type="number"
        min="0"
        max=${LONGEST_GRACE_S}
        step="0.5"
        value=${settings.grace_s}
        onChange=${({ target }) => target.value && target.reportValidity() && change({ grace_s: Number(target.value) })}
      />
    <//>
    <${Switch}
      label=${t("record")}
      hint=${t("record.hint")}
      checked=${settings.record}
      onChange=${(record) => change({ record })}
    />
    ${settings.record && html`<${Copyable} label=${t("record.folder")} text=${settings.recordings_folder} />`}
    <div class="row">
      ${[...cameraSteps(state.camera), "tiles"].map(
        (step) => html`<${LinkButton} href="#/setup/${step}">${t(`step.${step}`)}<//>`,
      )}
    </div>
  </section>
`;

function Checkup() {
  const [found, setFound] = useState(null);
  return html`
    <section class="card stack" aria-label=${t("checkup")}>
      <h2>${t("checkup")}</h2>
      <div class="row">
        <${Button} icon="check" onClick=${async () => setFound(await send("GET", "/api/checkup"))}>
          ${t("checkup.run")}
        <//>
      </div>
      ${
        found &&
        html`
          <div class="stack" role="status">
            <${Advice} messages=${found.cautions} />
            ${found.fine.map((message) => html`<${Note} key=${message.code} tone="good">${said(message)}<//>`)}
          </div>
        `
      }
    </section>
  `;
}

export const Settings = ({ app }) => html`
  <div class="page">
    <h1>${t("page.settings")}</h1>
    <div class="halves">
      <div class="stack">
        <${ThisBrowser} ...${app} />
        ${app.local && html`<${TheTable} ...${app} />`}
      </div>
      ${
        app.local &&
        html`
          <div class="stack">
            <${Phone} connection=${app.state.connection} />
            <${Checkup} />
          </div>
        `
      }
    </div>
    <p class="small-print">Table Referee ${app.version}. ${t("settings.private")}</p>
  </div>
`;
