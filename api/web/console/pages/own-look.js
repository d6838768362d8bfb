// The cards of the Stream page that make the show one's own: the look, the series, and who else may watch.
import { address } from "../../shared/api.js";
import { html } from "../../shared/ui.js";
import { language, t } from "../../shared/words.js";
import { Button, Field, LinkButton } from "../parts/controls.js";
import { Copyable } from "../parts/copyable.js";
import { FileButton } from "../parts/files.js";
import { NextGame } from "../parts/series.js";
import { post, send, upload, useFetched } from "../requests.js";

/** What the colour picker opens at: the first theme's own. */
const USUAL_ACCENT = "#ffc83d";

export function OwnLook({ look: { title, accent, logo } }) {
  const change = (changes) => send("PATCH", "/api/look", changes);
  return html`
    <${Field} label=${t("look.title")}>
      <input maxlength="80" key=${title} defaultValue=${title} onChange=${({ target }) => change({ title: target.value })} />
    <//>
    <div class="row">
      <label class="button">
        <input
          type="color"
          class="accent-picker"
          key=${accent}
          defaultValue=${accent ?? USUAL_ACCENT}
          onChange=${({ target }) => change({ accent: target.value })}
        />
        ${t("look.accent")}
      </label>
      ${accent && html`<${Button} icon="close" look="plain" label=${t("look.no_accent")} onClick=${() => change({ accent: null })} />`}
      <${FileButton} accept=".png,.jpg,.jpeg,.webp,.svg" onFiles=${(files) => upload("/api/look/logo", "logo", files, "PUT")}>
        ${t("look.logo")}
      <//>
      ${logo && html`<${Button} icon="trash" look="plain" label=${t("look.no_logo")} onClick=${() => send("DELETE", "/api/look/logo")} />`}
    </div>
  `;
}

export function DuringTheShow({ state }) {
  const { series } = state.show;
  return html`
    <div class="row">
      <${LinkButton} icon="broadcast" href="/overlay?page=true&lang=${language()}" target="_blank">${t("show.panel")}<//>
      <${Button} icon="play" disabled=${!state.worms.length} onClick=${() => post("/api/replay-worm")}>
        ${t("show.replay")}
      <//>
      ${state.game && html`<${LinkButton} icon="clock" href="#/games/current">${t("viewer")}<//>`}
      ${series?.number > 1 && html`<${Button} icon="trophy" onClick=${() => post("/api/series/new")}>${t("series.new")}<//>`}
      ${state.over && html`<${NextGame} series=${series} />`}
    </div>
  `;
}

export function Spectators({ connection }) {
  const [phone] = useFetched("/api/phone", [connection]);
  if (!phone) return null;
  if (!phone.on) return html`<${LinkButton} icon="phone" href="#/settings">${t("spectators.switch_on")}<//>`;
  return html`
    <img class="qr" src=${address(`${phone.qr}?watch=true`)} alt=${t("spectators.qr")} />
    <${Copyable} label=${t("spectators.address")} text=${phone.watch_url} />
  `;
}
