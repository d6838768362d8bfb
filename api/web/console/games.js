// The games that the console can show. The referee names them, and each describes itself in its folder's game.js.
import { useEffect, useState } from "../shared/ui.js";
import { addWords } from "../shared/words.js";

/**
 * Descriptors by the game's name. A descriptor has `icon`, `fewestPlayers` and `Table`, and may have:
 * - `Options`, a form for its house rules, and `rules`, what they are in a first game;
 * - `Corrections`, its controls in the viewer, and `Amend`, a dialog that corrects one move there;
 * - `seated`, if it uses the side that an arm comes from;
 * - `step`, the set-up's last: { name, Step, onPhone, filmed, Shortcut }, where `Shortcut` leads there from the
 *   players' step;
 * - `spokenTurn(state, turn)`, what to say aloud of the move that is awaited, if not just the sentence `turn`;
 * - `filmed`, here or in the step, if a photo a turn will not do for it;
 * - `demo`, if it has one;
 * - `styles`, the addresses of its own style sheets, and `words(language)`, the address of its own texts.
 */
export const GAMES = {};

async function load(name) {
  const { default: game } = await import(`./${name}/game.js`);
  for (const href of game.styles ?? []) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }
  if (game.words) await addWords(game.words);
  return [name, game];
}

/** Whether `GAMES` holds these games yet. */
export function useGames(names) {
  const [, setLoaded] = useState();
  const missing = (names ?? []).filter((name) => !(name in GAMES));
  useEffect(() => {
    if (!missing.length) return;
    Promise.all(missing.map(load)).then(
      (games) => setLoaded(Object.assign(GAMES, Object.fromEntries(games)) && games),
      // A browser remembers a module that would not load, as when the referee restarted just then.
      (error) => (console.error(error), setTimeout(() => location.reload(), 3000)),
    );
  }, [names]);
  return Boolean(names) && !missing.length;
}
