// The overlay for OBS: a transparent page that shows the chosen parts of the game.
import { soundNews } from "../shared/calls.js";
import { useLive } from "../shared/live.js";
import { useNews } from "../shared/news.js";
import { wakeSound } from "../shared/sounds.js";
import { html, render } from "../shared/ui.js";
import { chooseLanguage } from "../shared/words.js";
import { readOptions } from "./options.js";
import { LAYERS } from "./parts.js";

const PLACES = ["picture", "home", "across", "far"];

function Overlay({ options }) {
  // While the referee restarts, the audience goes on seeing the last state.
  const { state } = useLive({ forOverlay: true, delayS: options.delay });
  const news = useNews(state, (piece) => options.sound && soundNews(piece));
  if (!state) return null;
  const layers = LAYERS.filter((layer) => options.parts.includes(layer.name));
  const alone = layers.filter((layer) => layer.place !== "picture").length === 1;
  // A part that is used alone goes where `position` says; together they keep out of each other's way.
  const placeOf = (layer) => (alone && layer.place !== "picture" ? "home" : layer.place);
  return PLACES.map(
    (place) => html`
      <div class="place place-${place}">
        ${layers
          .filter((layer) => placeOf(layer) === place)
          .map(({ name, Part }) => html`<${Part} key=${name} state=${state} news=${news} options=${options} />`)}
      </div>
    `,
  );
}

const options = readOptions(location.search);
const [edge, side = "centre"] = options.position.split("-");
Object.assign(document.documentElement.dataset, { theme: options.theme, edge, side });
document.documentElement.style.setProperty("--scale", options.scale);
if (options.sound) wakeSound();
await chooseLanguage(options.lang);
render(html`<${Overlay} options=${options} />`, document.querySelector("main"));
