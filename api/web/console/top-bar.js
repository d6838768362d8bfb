import { Icon } from "../shared/icons.js";
import { html, useState } from "../shared/ui.js";
import { t } from "../shared/words.js";
import { DemoDialog } from "./demo.js";
import { Button, LinkButton } from "./parts/controls.js";
import { ShortcutsDialog } from "./shortcuts.js";

export function TopBar({ app: { local, preferences, prefer }, pages, shown }) {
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
          href="/manual"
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
      </div>
      ${Open && html`<${Open} onClose=${() => setOpen(null)} />`}
    </header>
  `;
}
