import { Icon } from "../shared/icons.js";
import { html, useState } from "../shared/ui.js";
import { t } from "../shared/words.js";
import { DemoDialog } from "./demo.js";
import { Button, LinkButton } from "./parts/controls.js";
import { Confirm } from "./parts/dialog.js";
import { post } from "./requests.js";
import { ShortcutsDialog } from "./shortcuts.js";

function QuitDialog({ state, onStopped, onClose }) {
  const isUnsaved = state.notices.some((notice) => notice.code === "disk_full");
  const quit = async () => (await post("/api/quit")) && onStopped(state.run);
  return html`
    <${Confirm} title=${t("quit")} action=${t("quit")} onConfirm=${quit} onClose=${onClose}>
      ${t(isUnsaved ? "quit.unsaved" : "quit.text")}
    <//>
  `;
}

export function TopBar({ app: { state, local, preferences, prefer }, pages, shown, onStopped }) {
  const [Open, setOpen] = useState(null);
  return html`
    <header class="top-bar">
      <a class="brand" href="#/">
        <img src="/static/icon.svg" alt="" width="36" height="36" />
        Table Referee
      </a>
      <nav aria-label=${t("menu")}>
        ${pages.map(
          (page) => html`
            <a href="#/${page.path}" aria-current=${page === shown ? "page" : undefined}>
              <${Icon} name=${page.icon} />
              ${t(`page.${page.name}`)}
            </a>
          `,
        )}
      </nav>
      <div class="tools">
        ${
          local && html`<${Button} icon="play" look="plain" onClick=${() => setOpen(() => DemoDialog)}>${t("demo")}<//>`
        }
        <${Button}
          icon=${preferences.sound ? "sound" : "soundOff"}
          look="plain"
          aria-keyshortcuts="M"
          label=${t(preferences.sound ? "sound.turn_off" : "sound.turn_on")}
          onClick=${() => prefer({ sound: !preferences.sound })}
        />
        <${LinkButton}
          icon="question"
          look="plain icon-only"
          href="/manual/docs/first-game.md"
          target="_blank"
          aria-label=${t("manual")}
          title=${t("manual")}
        />
        <${Button}
          icon="keyboard"
          look="plain with-keyboard"
          aria-keyshortcuts="?"
          label=${t("shortcuts")}
          onClick=${() => setOpen(() => ShortcutsDialog)}
        />
        ${
          local &&
          html`<${Button} icon="power" look="plain" label=${t("quit")} onClick=${() => setOpen(() => QuitDialog)} />`
        }
      </div>
      ${Open && html`<${Open} state=${state} onStopped=${onStopped} onClose=${() => setOpen(null)} />`}
    </header>
  `;
}
