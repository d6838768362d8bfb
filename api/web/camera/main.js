// The page /camera: it lends this device's camera to the referee, and says how to aim it.
import { useAim } from "../console/parts/aiming.js";
import { Button, Field, Note, Select } from "../console/parts/controls.js";
import { applyPreferences, storedPreferences } from "../console/preferences.js";
import { request } from "../shared/api.js";
import { said } from "../shared/calls.js";
import { html, render, useEffect, useRef, useState } from "../shared/ui.js";
import { t, translated } from "../shared/words.js";
import { cameraInUse, keepScreenOn, listCameras, releaseCamera } from "./device.js";
import { sendFrames } from "./sending.js";

const LOOK_PAUSE_MS = 2000;
const RATE_OVER_MS = 3000;
const TRY_AGAIN = { denied: "sender.again", other_sender: "sender.take_back" };

/** The newest of `sendFrames`' news, with the rate at which frames have been arriving. */
function useSending(video, deviceId, attempt) {
  const [news, setNews] = useState({});
  useEffect(() => {
    let wanted = true;
    let arrivals = [];
    function onNews(heard) {
      const now = performance.now();
      arrivals = heard.pace ? [...arrivals.filter((at) => at > now - RATE_OVER_MS), now] : [];
      const fps = arrivals.length > 1 ? Math.round((1000 * (arrivals.length - 1)) / (now - arrivals[0])) : 0;
      setNews({ ...heard, fps });
    }
    setNews({});
    const element = video.current;
    sendFrames(element, { deviceId, onNews, isWanted: () => wanted }).then(() => wanted && releaseCamera(element));
    return () => ((wanted = false), releaseCamera(element));
  }, [deviceId, attempt]);
  return news;
}

function AimAdvice({ pace }) {
  const aim = useAim(!pace.playing, LOOK_PAUSE_MS);
  const advice = aim ? aim.advice.filter((each) => each.code !== "no_board") : pace.advice;
  return html`
    ${advice.map((each) => html`<${Note} key=${each.code} tone="warning">${said(each)}<//>`)}
    ${aim && !aim.tiles.length && html`<${Note} tone="asking">${t("aim.lay_a_tile")}<//>`}
    ${aim?.room && html`<p><strong>${t("aim.room", { across: aim.room[0], down: aim.room[1] })}</strong></p>`}
  `;
}

function CameraChoice({ video, onChoose }) {
  const [cameras, setCameras] = useState([]);
  // Browsers name the cameras only once one has been allowed.
  useEffect(() => void listCameras().then(setCameras), []);
  if (cameras.length < 2) return null;
  const options = cameras.map((camera) => [camera.deviceId, camera.label]);
  return html`
    <${Field} label=${t("sender.which")}>
      <${Select} options=${options} value=${cameraInUse(video)} onChange=${onChoose} />
    <//>
  `;
}

function Trouble({ trouble, refusal, local, onRetry }) {
  const choose = () => request("PUT", "/api/source", { source: "browser" }).catch(() => null);
  const canChoose = local && trouble === "not_the_camera";
  return html`
    <${Note} tone="bad" role="alert">
      ${canChoose ? t("sender.not_chosen") : translated(`sender.${trouble}`, refusal && said(refusal))}
    <//>
    ${canChoose && html`<${Button} look="primary large" onClick=${choose}>${t("sender.choose")}<//>`}
    ${trouble in TRY_AGAIN && html`<${Button} look="primary large" onClick=${onRetry}>${t(TRY_AGAIN[trouble])}<//>`}
  `;
}

function Sender({ local }) {
  const video = useRef();
  const [deviceId, setDeviceId] = useState();
  const [attempt, setAttempt] = useState(0);
  const [screen, setScreen] = useState("kept_on");
  const { pace, fps, trouble, refusal } = useSending(video, deviceId, attempt);
  useEffect(() => keepScreenOn(setScreen), []);
  const retry = () => setAttempt(attempt + 1);
  return html`
    <main class="sender">
      <video ref=${video} muted playsinline aria-label=${t("camera.picture")} />
      <div class="stack">
        <h1>${t("sender.title")}</h1>
        ${trouble && html`<${Trouble} trouble=${trouble} refusal=${refusal} local=${local} onRetry=${retry} />`}
        ${!trouble && !pace && html`<${Note} tone="asking" role="status">${t("sender.allow")}<//>`}
        ${
          pace &&
          html`
            <${Note} tone="good">
              <span class="grow" role="status">${t("sender.sending")}</span>
              <small>${t("sender.rate", { fps })}</small>
            <//>
            ${fps > 0 && fps < pace.least_fps && html`<${Note} tone="warning">${t("sender.slow")}<//>`}
            <${AimAdvice} pace=${pace} />
            ${screen === "needs_tap" && !local && html`<${Note} tone="asking">${t("sender.tap")}<//>`}
            ${screen === "may_lock" && !local && html`<${Note} tone="warning">${t("sender.may_lock")}<//>`}
            <${CameraChoice} video=${video.current} onChoose=${setDeviceId} />
            <p class="small-print">${t(local ? "sender.hint_here" : "sender.hint")}</p>
          `
        }
      </div>
    </main>
  `;
}

const Locked = () => html`
  <main class="page narrow">
    <h1>${t("locked.title")}</h1>
    <p class="lead">${t("sender.bad_token")}</p>
  </main>
`;

await applyPreferences(storedPreferences());
// Nobody is asked for their camera by a page that could not use it.
const about = await request("GET", "/api/about").catch((refusal) => refusal);
const isLocked = about.code === "bad_token" || about.role === "spectator";
const page = isLocked ? html`<${Locked} />` : html`<${Sender} local=${about.role === "local"} />`;
render(page, document.getElementById("camera"));
