// Trouble with the referee, its camera or its disk, said plainly on every page for as long as it lasts.
import { said } from "../shared/calls.js";
import { html, useMemo, useState } from "../shared/ui.js";
import { t } from "../shared/words.js";
import { Button, LinkButton, Note } from "./parts/controls.js";

const CAMERA_TROUBLES = {
  "camera frozen": "trouble.camera_frozen",
  "camera lost": "trouble.camera_lost",
  "browser starting": "trouble.browser_starting",
  "browser frozen": "trouble.browser_frozen",
  "missing_file lost": "trouble.file_lost",
};

export function Troubles({ app: { state, online, local } }) {
  const [read, setRead] = useState([]);
  const keyOf = (notice) => `${state.run} ${notice.code}`;
  // That the game was resumed is news only until it is played on.
  const playedOn = useMemo(() => state.events.length, [state.run]) !== state.events.length;
  const isNews = (notice) => !read.includes(keyOf(notice)) && !(notice.code === "resumed" && playedOn);
  if (!online) {
    // A phone cannot tell a referee that is away from one that has switched it off.
    const words = t(local ? "trouble.offline" : "trouble.phone_offline");
    return html`<div class="troubles"><${Note} tone="bad" role="alert">${words}<//></div>`;
  }
  const isExpected = state.camera.status === "starting" && (!state.game || location.hash.startsWith("#/setup"));
  const cameraTrouble = !isExpected && CAMERA_TROUBLES[`${state.camera.kind} ${state.camera.status}`];
  return html`
    <div class="troubles">
      ${
        cameraTrouble &&
        html`
          <${Note} tone="bad" role="alert">
            <span class="grow">${t(cameraTrouble, { name: state.camera.name })}</span>
            ${local && html`<${LinkButton} href="#/setup/camera">${t("camera.choose")}<//>`}
          <//>
        `
      }
      ${state.notices.filter(isNews).map(
        (notice) => html`
          <${Note} tone=${notice.code === "resumed" ? "good" : "warning"} role="status">
            <span class="grow">${said(notice)}</span>
            <${Button}
              icon="close"
              look="plain"
              label=${t("close")}
              onClick=${() => setRead([...read, keyOf(notice)])}
            />
          <//>
        `,
      )}
    </div>
  `;
}
