// For streamers: dress the overlay, see it, and copy its address; and the other ways into OBS.
import { DEFAULTS, LONGEST_DELAY_S, PARTS, POSITIONS, SCALES, THEMES, overlayPath } from "../../overlay/options.js";
import { classes, html, useState } from "../../shared/ui.js";
import { LANGUAGES, t } from "../../shared/words.js";
import { Framed, LivePicture, hasPicture } from "../parts/camera.js";
import { Button, Field, Segmented, Select, Switch } from "../parts/controls.js";
import { Copyable } from "../parts/copyable.js";
import { Confirm } from "../parts/dialog.js";
import { saveAs } from "../parts/files.js";
import { post, useFetched } from "../requests.js";
import { DuringTheShow, OwnLook, Spectators } from "./own-look.js";

const SHAPES = { wide: [1920, 1080], upright: [1080, 1920] };
const BUTTON_ROUTES = {
  end_turn: "end-turn",
  undo: "undo",
  redo: "redo",
  allow: "allow",
  "round.start": "attackboll/round/start",
  "show.replay": "replay-worm",
  "series.next_game": "series/next",
};

async function saveLauncher(url) {
  const launcher = await (await fetch("/static/obs-launcher.html")).text();
  const aimed = launcher.replace(/const OVERLAY = ".*";/, () => `const OVERLAY = ${JSON.stringify(url)};`);
  saveAs("table-referee-overlay.html", new Blob([aimed], { type: "text/html" }));
}

function Preview({ state, options }) {
  const [shape, setShape] = useState("wide");
  return html`
    <div class=${classes("stream-preview", shape)}>
      <${Framed} size=${SHAPES[shape]}>
        ${
          hasPicture(state.camera) &&
          html`<${LivePicture} path="/api/frame.jpg" label=${t("camera.picture")} pauseMs=${200} />`
        }
        <iframe title=${t("stream.preview")} src=${overlayPath({ ...options, delay: 0, sound: false })} />
      <//>
    </div>
    <div class="row apart">
      <${Segmented}
        label=${t("stream.shape")}
        value=${shape}
        onChange=${setShape}
        options=${Object.entries(SHAPES).map(([name, size]) => [name, size.join(" × ")])}
      />
      ${!state.game && html`<${Button} icon="play" onClick=${() => post("/api/demo")}>${t("stream.try_demo")}<//>`}
    </div>
  `;
}

function Dressing({ options, change }) {
  const toggle = (part) => change({ parts: PARTS.filter((each) => (each === part) !== options.parts.includes(each)) });
  const worded = (list, names) => names.map((name) => [name, t(`${list}.${name}`)]);
  const delay = ({ target }) => target.reportValidity() && change({ delay: Number(target.value) });
  return html`
    <div class="card stack">
      <div class="row parts" role="group" aria-label=${t("stream.parts")}>
        ${PARTS.map(
          (part) => html`
            <${Button} aria-pressed=${options.parts.includes(part)} onClick=${() => toggle(part)}>
              ${t(`part.${part}`)}
            <//>
          `,
        )}
      </div>
      <div class="field-pair">
        <${Field} label=${t("theme")}>
          <${Select}
            options=${worded("overlay_theme", THEMES)}
            value=${options.theme}
            onChange=${(theme) => change({ theme })}
          />
        <//>
        <${Field} label=${t("stream.position")}>
          <${Select}
            options=${worded("position", POSITIONS)}
            value=${options.position}
            onChange=${(position) => change({ position })}
          />
        <//>
        <${Field} label=${t("language")}>
          <${Select}
            options=${[["", t("stream.language_auto")], ...Object.entries(LANGUAGES)]}
            value=${options.lang}
            onChange=${(lang) => change({ lang })}
          />
        <//>
        <${Field} label=${t("stream.delay")}>
          <input type="number" min="0" max=${LONGEST_DELAY_S} step="0.1" value=${options.delay} onChange=${delay} />
        <//>
      </div>
      <${Field} label=${t("stream.scale", { percent: Math.round(options.scale * 100) })}>
        <input
          type="range"
          min=${SCALES.least}
          max=${SCALES.most}
          step="0.05"
          value=${options.scale}
          onChange=${({ target }) => change({ scale: Number(target.value) })}
        />
      <//>
      <${Switch}
        label=${t("stream.sound")}
        hint=${t("stream.sound.hint")}
        checked=${options.sound}
        onChange=${(sound) => change({ sound })}
      />
    </div>
  `;
}

function Buttons({ connection }) {
  const [phone, setPhone] = useFetched("/api/phone", [connection]);
  const [renewing, setRenewing] = useState(false);
  if (!phone) return null;
  return html`
    <dl class="routes">
      ${Object.entries(BUTTON_ROUTES).map(
        ([name, path]) => html`
          <dt>${t(name)}</dt>
          <dd><code>${`${location.origin}/api/${path}?token=${phone.button_token}&once=1`}</code></dd>
        `,
      )}
    </dl>
    <div class="row">
      <${Button} icon="rotate" onClick=${() => setRenewing(true)}>${t("stream.buttons.renew")}<//>
    </div>
    ${
      renewing &&
      html`
        <${Confirm}
          title=${t("stream.buttons")}
          action=${t("stream.buttons.renew")}
          onConfirm=${async () => setPhone(await post("/api/phone/button-token"))}
          onClose=${() => setRenewing(false)}
        >
          ${t("stream.buttons.renew.sure")}
        <//>
      `
    }
  `;
}

const Way = ({ name, children }) => html`
  <section class="card stack" aria-label=${t(name)}>
    <h2>${t(name)}</h2>
    <p class="soft">${t(`${name}.about`)}</p>
    ${children}
  </section>
`;

export function Stream({ app: { state, settings, change, preferences, prefer } }) {
  const options = { ...DEFAULTS, ...preferences.overlay };
  const url = location.origin + overlayPath(options);
  return html`
    <div class="page">
      <div>
        <h1>${t("stream.title")}</h1>
        <p class="lead">${t("stream.lead")}</p>
      </div>
      <div class="with-side">
        <div class="card stack">
          <${Preview} state=${state} options=${options} />
          <${Copyable} label=${t("stream.address")} text=${url} look="primary" />
        </div>
        <${Dressing} options=${options} change=${(changes) => prefer({ overlay: { ...options, ...changes } })} />
      </div>
      <div class="halves">
        <${Way} name="look"><${OwnLook} look=${state.show.look} /><//>
        <${Way} name="show"><${DuringTheShow} state=${state} /><//>
        <${Way} name="stream.launcher">
          ${
            settings.launcher_url &&
            html`<${Copyable} label=${t("stream.launcher.address")} text=${settings.launcher_url + new URL(url).search} />`
          }
          <p class="small-print">${t("stream.launcher.elsewhere")}</p>
          <${Button} icon="download" onClick=${() => saveLauncher(url)}>${t("stream.launcher.save")}<//>
        <//>
        <${Way} name="stream.camera">
          <${Copyable} label=${t("stream.camera")} text="${location.origin}/overlay?parts=camera" />
          ${
            !state.camera.play_area &&
            (state.robale || !state.game) &&
            html`<p class="small-print">${t("stream.camera.board_only")}</p>`
          }
        <//>
        <${Way} name="stream.texts">
          <${Switch}
            label=${t("stream.texts.switch")}
            checked=${settings.text_files}
            onChange=${(on) => change({ text_files: on })}
          />
          ${settings.text_files && html`<${Copyable} label=${t("stream.texts.folder")} text=${settings.text_folder} />`}
        <//>
        <${Way} name="spectators"><${Spectators} connection=${state.connection} /><//>
      </div>
      <${Way} name="stream.buttons"><${Buttons} connection=${state.connection} /><//>
    </div>
  `;
}
