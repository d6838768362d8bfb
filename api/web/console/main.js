// The console: the page at the table, and on the phone.
import { wakeSound } from "../shared/sounds.js";
import { html, render } from "../shared/ui.js";
import { App } from "./app.js";
import { applyPreferences, storedPreferences } from "./preferences.js";
import { pressShortcut } from "./shortcuts.js";
import { dropDoubleTaps } from "./taps.js";

const preferences = storedPreferences();
await applyPreferences(preferences);
addEventListener("keydown", pressShortcut);
addEventListener("keydown", wakeSound);
addEventListener("click", dropDoubleTaps, { capture: true });
addEventListener("click", wakeSound);
render(html`<${App} firstPreferences=${preferences} />`, document.getElementById("console"));
