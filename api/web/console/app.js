// The frame around every page: the live state, the menu, sounds, and any trouble.
import { soundNews, spokenText } from "../shared/calls.js";
import { useLive } from "../shared/live.js";
import { useNews } from "../shared/news.js";
import { rememberColours } from "../shared/players.js";
import { speak } from "../shared/sounds.js";
import { html, useState } from "../shared/ui.js";
import { t } from "../shared/words.js";
import { useGames } from "./games.js";
import { PastGames } from "./pages/past-games.js";
import { Photo } from "./pages/photo.js";
import { Settings } from "./pages/settings.js";
import { Stream } from "./pages/stream.js";
import { Table } from "./pages/table.js";
import { Busy } from "./parts/controls.js";
import { Toasts } from "./parts/toasts.js";
import { usePreferences } from "./preferences.js";
import { send, useFetched } from "./requests.js";
import { useRoute } from "./routing.js";
import { Setup } from "./setup/steps.js";
import { useSpokenTurn } from "./speech.js";
import { TopBar } from "./top-bar.js";
import { Troubles } from "./troubles.js";

const PAGES = [
  { path: "", name: "table", icon: "board", Page: Table },
  { path: "setup", name: "setup", icon: "plus", Page: Setup },
  { path: "photo", name: "photo", icon: "photo", Page: Photo },
  { path: "games", name: "games", icon: "trophy", Page: PastGames },
  { path: "stream", name: "stream", icon: "broadcast", Page: Stream, localOnly: true },
  { path: "settings", name: "settings", icon: "settings", Page: Settings },
];

/** Every page is given one `app`: { state, news, online, local, settings, change, preferences, prefer }. */
function Connected({ state, online, preferences, prefer, onStopped }) {
  const [path, step] = useRoute();
  const [about] = useFetched("/api/about", [state.connection]);
  const [settings, setSettings] = useFetched("/api/settings", [
    state.connection,
    state.game?.id,
    state.camera.name,
    state.camera.mirror,
    state.camera.rotate,
    path,
  ]);
  const news = useNews(state, (piece) => {
    if (preferences.sound) soundNews(piece);
    const words = preferences.speech && spokenText(piece);
    if (words) speak(words);
  });
  const hasGames = useGames(about?.games);
  useSpokenTurn(state, hasGames && preferences.speech);
  if (!hasGames || !settings) return html`<${Waiting} />`;

  rememberColours(state.show.colours);
  const local = about.role === "local";
  const change = async (changes) => setSettings(await send("PATCH", "/api/settings", changes));
  const app = { state, news, online, local, version: about.version, settings, change, preferences, prefer };
  const pages = PAGES.filter((page) => local || !page.localOnly);
  const shown = pages.find((page) => page.path === path) ?? pages[0];
  return html`
    <${TopBar} app=${app} pages=${pages} shown=${shown} onStopped=${onStopped} />
    <main>
      <${Troubles} app=${app} />
      <${shown.Page} app=${app} step=${step} />
    </main>
  `;
}

/** `why` is "locked" or "stopped", or nothing while the referee is being looked for. */
const Waiting = ({ why }) => html`
  <main class="page narrow welcome">
    <img src="/static/icon.svg" alt="" width="96" height="96" />
    <h1>${why ? t(`${why}.title`) : "Table Referee"}</h1>
    ${why ? html`<p class="lead" role="status">${t(`${why}.text`)}</p>` : html`<${Busy}>${t("connecting")}<//>`}
  </main>
`;

export function App({ firstPreferences }) {
  const [preferences, prefer] = usePreferences(firstPreferences);
  const { state, online, locked } = useLive();
  // The page carries on by itself when the referee is started again, which is another run.
  const [stoppedRun, setStoppedRun] = useState(null);
  const why = locked ? "locked" : state?.run === stoppedRun && "stopped";
  return html`
    ${
      state && !why
        ? html`<${Connected} ...${{ state, online, preferences, prefer }} onStopped=${setStoppedRun} />`
        : html`<${Waiting} why=${why} />`
    }
    <${Toasts} />
  `;
}
