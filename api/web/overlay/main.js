// The overlay for OBS: a transparent page that shows the chosen parts of the game.
import { soundNews } from "../shared/calls.js";
import { useLive } from "../shared/live.js";
import { useNews } from "../shared/news.js";
import { rememberColours } from "../shared/players.js";
import { wakeSound } from "../shared/sounds.js";
import { html, render, useLayoutEffect } from "../shared/ui.js";
import { chooseLanguage, t } from "../shared/words.js";
import { Places } from "./layout.js";
import { applyAccent } from "./look.js";
import { readOptions } from "./options.js";
import { Page } from "./page.js";
import { LAYERS } from "./parts.js";

function Overlay({ options }) {
  // While the referee restarts, the audience goes on seeing the last state.
  const { state, locked } = useLive({ forOverlay: true, delayS: options.delay });
  const news = useNews(state, (call) => options.sound && soundNews(call));
  useLayoutEffect(() => applyAccent(state?.show.look.accent, options.theme), [state?.show.look.accent]);
  if (locked && options.page) return html`<p class="panel nothing-on">${t("page.locked")}</p>`;
  if (!state) return null;
  rememberColours(state.show.colours);
  const drawn = ({ name, Part }) => html`<${Part} key=${name} state=${state} news=${news} options=${options} />`;
  if (options.page) {
    return html`<${Page} state=${state} part=${(name) => drawn(LAYERS.find((layer) => layer.name === name))} />`;
  }
  const layers = LAYERS.filter((layer) => options.parts.includes(layer.name));
  const alone = layers.filter((layer) => layer.place !== "picture").length === 1;
  // A part that is used alone goes where `position` says; together they keep out of each other's way.
  const placeOf = (layer) => (alone && layer.place !== "picture" ? "home" : layer.place);
  const partsAt = (place) => layers.filter((layer) => placeOf(layer) === place).map(drawn);
  const parts = { home: partsAt("home"), across: partsAt("across"), far: partsAt("far") };
  return html`
    <div class="place-picture">${partsAt("picture")}</div>
    <${Places} position=${options.position} parts=${parts} />
  `;
}

const options = readOptions(location.search);
const [edge, side = "centre"] = options.position.split("-");
Object.assign(document.documentElement.dataset, { theme: options.theme, edge, side, page: options.page });
document.documentElement.style.setProperty("--scale", options.scale);
if (options.sound) wakeSound();
await chooseLanguage(options.lang);
render(html`<${Overlay} options=${options} />`, document.querySelector("main"));
