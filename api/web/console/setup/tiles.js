// Step 4 for Robale: play untaught, use the printed deck, or teach the family's own set.
import { address, request } from "../../shared/api.js";
import { classes, html, useEffect, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { BoxQuestion } from "../parts/box-question.js";
import { CameraView, hasPicture } from "../parts/camera.js";
import { Busy, Button, LinkButton, Note, Switch } from "../parts/controls.js";
import { Confirm } from "../parts/dialog.js";
import { DropZone, FileButton, PHOTOS } from "../parts/files.js";
import { Advice } from "../parts/game-parts.js";
import { picturesInSet } from "../parts/piece.js";
import { post, send, upload, useFetched } from "../requests.js";
import { goTo } from "../routing.js";
import { Boxes } from "./boxes.js";
import { Designs } from "./designs.js";
import { Groups } from "./groups.js";
import { SpeciesList } from "./species.js";
import { StepHead } from "./step.js";

const KINDS = ["none", "taught", "house"];
const PAPERS = { a4: "A4", letter: "Letter" };
const LOOK_AGAIN_MS = 2000;

/** The set in use, and a way to replace it. A phone, or the game itself, may teach it while this step is open. */
function useSet({ settings, state }) {
  const [set, setSet] = useFetched("/api/set", [settings.tile_set, state.connection]);
  useEffect(() => {
    let wanted = true;
    async function look() {
      // A referee that does not answer is already on show at the top of the page.
      const now = await request("GET", "/api/set").catch(() => null);
      if (wanted && now && JSON.stringify(now) !== JSON.stringify(set)) setSet(now);
    }
    const timer = setInterval(look, LOOK_AGAIN_MS);
    return () => ((wanted = false), clearInterval(timer));
  }, [set]);
  return [set, setSet];
}

const UndoChange = ({ set, onUndone }) =>
  set?.next_undo &&
  html`
    <${Button} icon="undo" onClick=${async () => onUndone(await post("/api/set/undo"))}>
      ${t(`set.undo.${set.next_undo}`)}
    <//>
  `;

function Teaching({ app, hasBox, onTaught }) {
  const [isNewBox, setNewBox] = useState(false);
  const query = isNewBox ? "?new_box=true" : "";
  const [busy, setBusy] = useState(false);
  async function teach(work) {
    setBusy(true);
    if (onTaught(await work)) setNewBox(false);
    setBusy(false);
  }
  const fromPhotos = (files) => teach(upload(`/api/set/photos${query}`, "photos", files));
  const filmed = hasPicture(app.state.camera);
  return html`
    <div class="card teaching">
      ${filmed && html`<${CameraView} app=${app} />`}
      <${DropZone} onFiles=${fromPhotos}>
        <p>${t("teach.about")}</p>
        ${
          busy
            ? html`<${Busy}>${t("teach.busy")}<//>`
            : html`
                <div class="row centred">
                  ${
                    filmed &&
                    html`
                      <${Button} icon="camera" look="primary" onClick=${() => teach(post(`/api/set/frame${query}`))}>
                        ${t("teach.from_camera")}
                      <//>
                    `
                  }
                  <${FileButton} accept=${PHOTOS} multiple onFiles=${fromPhotos}>${t("teach.from_photos")}<//>
                </div>
              `
        }
      <//>
      ${hasBox && html`<${Switch} label=${t("box.new")} hint=${t("box.new.hint")} checked=${isNewBox} onChange=${setNewBox} />`}
    </div>
  `;
}

function SetFile({ taught, onChanged }) {
  const [forgetting, setForgetting] = useState(false);
  return html`
    <div class="row">
      <${FileButton}
        look="plain"
        onFiles=${async (files) => onChanged(await upload("/api/set/file", "file", files, "PUT"))}
      >
        ${t("set.open")}
      <//>
      ${
        taught &&
        html`
          <${LinkButton} icon="download" look="plain" download="" href=${address("/api/set/file")}>${t("set.save")}<//>
          <${Button} icon="trash" look="plain danger" onClick=${() => setForgetting(true)}>${t("set.forget")}<//>
        `
      }
      ${
        forgetting &&
        html`
          <${Confirm}
            title=${t("set.forget")}
            action=${t("delete")}
            onClose=${() => setForgetting(false)}
            onConfirm=${async () => onChanged(await send("DELETE", "/api/set"))}
          >
            ${t("set.forget_about")}
          <//>
        `
      }
    </div>
  `;
}

const PrintDeck = () => html`
  <div class="card row apart">
    <p class="grow whole">${t("deck.print")}</p>
    ${Object.entries(PAPERS).map(
      ([paper, name]) => html`
        <${LinkButton} icon="download" download="" href=${address(`/api/deck.pdf?paper=${paper}`)}>PDF, ${name}<//>
      `,
    )}
  </div>
`;

export function TilesStep({ app, plan, change, start }) {
  const [set, setSet] = useSet(app);
  const [opened, setOpened] = useState(null);
  // Teaching can be opened before there is a taught set to switch to.
  const kind = opened ?? (set?.kind === "house" ? "house" : "taught");
  const taught = set?.kind === "taught";
  const inGame = app.state.robale && !app.state.over;

  async function choose(chosen) {
    setOpened(chosen);
    if (chosen !== "taught" || set.has_taught) await app.change({ tile_set: chosen });
    setSet(await send("GET", "/api/set"));
  }

  /** A species that is picked for the next game stays picked when it gets its old name back, as with a new one. */
  function undone(changed) {
    const gone = plan.picked.filter((name) => changed && name in set.species && !(name in changed.species));
    const fresh = Object.keys(changed?.species ?? {}).filter((name) => !(name in set.species));
    if (gone.length === 1 && fresh.length === 1) renamePick(gone[0], fresh[0]);
    return setSet(changed);
  }
  function renamePick(old, name) {
    if (!plan.picked.includes(name)) change({ picked: plan.picked.map((each) => (each === old ? name : each)) });
  }

  return html`
    <${StepHead} title=${t("teach.title")} lead=${t("teach.lead")}>
      ${inGame && html`<${Button} icon="back" look="large" onClick=${() => goTo("")}>${t("back_to_game")}<//>`}
      <${Button} icon="play" look="primary large" onClick=${() => start()}>${t("players.start")}<//>
    <//>
    ${
      app.local &&
      html`
        <div class="game-choices plain" role="group" aria-label=${t("step.tiles")}>
          ${KINDS.map(
            (each) => html`
              <button
                type="button"
                class="choice"
                disabled=${!set}
                aria-pressed=${each === set?.kind}
                onClick=${() => choose(each)}
              >
                <strong>${t(`set.${each}`)}</strong>
                <span class="small-print">${t(`set.${each}.about`)}</span>
              </button>
            `,
          )}
        </div>
      `
    }
    ${kind === "house" && html`<${PrintDeck} />`}
    ${
      kind === "taught" &&
      html`
        <div class=${classes(taught && "with-side")}>
          ${
            taught &&
            html`
              <div class="stack">
                ${set.question ? html`<${BoxQuestion} set=${set} onChanged=${setSet} />` : html`<${Advice} messages=${set.warnings} />`}
                <${SpeciesList} palette=${set.species} pictures=${picturesInSet(set)} onChanged=${setSet} onRenamed=${renamePick} />
                ${!set.question && html`<${Groups} set=${set} onChanged=${setSet} />`}
                <${Designs} set=${set} onChanged=${setSet} />
              </div>
            `
          }
          <div class="stack">
            ${set?.kind === "none" && html`<${Note} tone="asking">${t("set.still_untaught")}<//>`}
            <${UndoChange} set=${set} onUndone=${undone} />
            <${Teaching} app=${app} hasBox=${set?.has_taught} onTaught=${setSet} />
            ${set && html`<${Boxes} set=${set} onChanged=${setSet} />`}
            ${app.local && html`<${SetFile} taught=${taught} onChanged=${setSet} />`}
          </div>
        </div>
      `
    }
  `;
}
