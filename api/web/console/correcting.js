// Which game a correction is for. The table's controls serve the viewer too, where they name a past game.
import { createContext, html, useContext } from "../shared/ui.js";
import { send } from "./requests.js";

const Corrected = createContext({ send });

/** Whatever is corrected within it is this `game`. `onChanged` hears of each change. */
export function Correcting({ game, onChanged, children }) {
  async function sendFor(method, path, body) {
    const answer = await send(method, `${path}?game=${game}`, body);
    if (answer) onChanged(answer);
    return answer;
  }
  return html`<${Corrected.Provider} value=${{ game, send: sendFor }}>${children}<//>`;
}

/** `send` and `post` as in requests.js, and the `game`'s id unless it is simply the one in play. */
export function useCorrecting() {
  const corrected = useContext(Corrected);
  return { ...corrected, post: (path, body) => corrected.send("POST", path, body) };
}
