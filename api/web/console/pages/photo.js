// With no camera at all: a photo of a board gives its worms and its faults.
import { Board } from "../../shared/board.js";
import { foulReason } from "../../shared/calls.js";
import { Icon } from "../../shared/icons.js";
import { Marks } from "../../shared/marks.js";
import { sceneOfScan } from "../../shared/scene.js";
import { SpeciesBadge, speciesName } from "../../shared/species.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Framed } from "../parts/camera.js";
import { Busy, Button, Note } from "../parts/controls.js";
import { DropZone, FileButton, PHOTOS } from "../parts/files.js";
import { Advice } from "../parts/game-parts.js";
import { ReportButton } from "../parts/report.js";
import { upload } from "../requests.js";

/** Advice that some of the board could not be judged. */
const UNREAD = ["hidden_tile", "other_tiles"];

const isAllRead = ({ tiles, advice }) =>
  !tiles.some((tile) => tile.unsure) && !advice.some(({ code }) => UNREAD.includes(code));

function Reading({ scan, picture, file, deadEnds }) {
  const [lit, setLit] = useState(null);
  const scene = sceneOfScan(scan, lit ? [lit] : []);
  return html`
    <div class="with-side">
      <div class="card">
        <${Framed} size=${scan.size}>
          <img src=${picture} alt=${t("photo.yours")} />
          <${Marks} scene=${scene} size=${scan.size} />
        <//>
      </div>
      <div class="stack" role="status">
        <div class="card stack">
          <h2>${t("photo.tiles", { count: scan.tiles.length })}, ${t("photo.worms", { count: scan.worms.length })}</h2>
          ${scan.violations.map((violation) => html`<${Note} tone="bad">${foulReason(violation)}<//>`)}
          ${scan.questions.map(
            (violation) => html`<${Note} tone="asking">${t("photo.perhaps")} ${foulReason(violation)}<//>`,
          )}
          ${
            scan.tiles.length > 0 &&
            !scan.violations.length &&
            !scan.questions.length &&
            isAllRead(scan) &&
            html`<${Note} tone="good">${t("photo.no_faults")}<//>`
          }
          <${Advice} messages=${scan.advice} />
          ${
            scan.worms.length > 0 &&
            html`
              <div class="row">
                ${scan.worms.map(
                  (worm) => html`
                    <${Button}
                      aria-pressed=${worm === lit}
                      title=${speciesName(worm.species)}
                      onClick=${() => setLit(worm === lit ? null : worm)}
                    >
                      <${SpeciesBadge} name=${worm.species} palette=${scan.species} />
                      ${t("n_points", { count: worm.length })}
                    <//>
                  `,
                )}
              </div>
            `
          }
          <${ReportButton} photo=${file} deadEnds=${deadEnds} />
        </div>
        ${scan.tiles.length > 0 && html`<div class="card photo-board"><${Board} scene=${scene} /></div>`}
      </div>
    </div>
  `;
}

export function Photo({ app: { settings } }) {
  const [busy, setBusy] = useState(false);
  const [read, setRead] = useState(null);

  async function scanPhoto([file]) {
    setBusy(true);
    const deadEnds = settings.last_game?.dead_ends_allowed ?? false;
    const scan = await upload(`/api/scan?with_picture=true&dead_ends_allowed=${deadEnds}`, "photo", [file]);
    if (scan) setRead({ scan, picture: scan.picture, file, deadEnds });
    setBusy(false);
  }
  const chooser = busy
    ? html`<${Busy}>${t("photo.busy")}<//>`
    : html`<${FileButton} look="primary large" accept=${PHOTOS} onFiles=${scanPhoto}>${t("photo.choose")}<//>`;
  return html`
    <div class="page">
      <div class="row apart">
        <div>
          <h1>${t("photo.title")}</h1>
          <p class="lead">${t("photo.lead")}</p>
        </div>
        ${read && chooser}
      </div>
      ${read && html`<${Reading} key=${read.picture} ...${read} />`}
      <${DropZone} onFiles=${scanPhoto}>
        <${Icon} name="photo" />
        <p class="lead">${t("photo.drop")}</p>
        ${!read && chooser}
      <//>
    </div>
  `;
}
