// Trouble with the referee, its camera or its disk, said plainly on every page for as long as it lasts.
import { said } from "../shared/calls.js";
import { html, useMemo, useState } from "../shared/ui.js";
import { t } from "../shared/words.js";
import { Button, LinkButton, Note } from "./parts/controls.js";

const CAMERA_TROUBLES = ["frozen", "lost"];

export function Troubles({ app: { state, online, local } }) {
  const [read, setRead] = useState([]);
  const keyOf = (notice) => `${state.run} ${notice.code}`;
  // That the game was resumed is news only until it is played on.
  const playedOn = useMemo(() => state.events.length, [state.run]) !== state.events.length;
  const isNews = (notice) => !read.includes(keyOf(notice)) && !(notice.code === "resumed" && playedOn);
  if (!online) return html`<div class="troubles"><${Note} tone="bad" role="alert">${t("trouble.offline")}<//></div>`;
  return html`
    <div class="troubles">
      ${
        CAMERA_TROUBLES.includes(state.camera.status) &&
        html`
          <${Note} tone="bad" role="alert">
            <span class="grow">${t(`trouble.camera_${state.camera.status}`)}</span>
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
