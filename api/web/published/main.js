// An exported game's moves. The rest of its page is plain HTML, which can be read with no scripts.
import { Moves, movesOf } from "../console/parts/moves.js";
import { rememberColours } from "../shared/players.js";
import { html, render } from "../shared/ui.js";
import { speakWith } from "../shared/words.js";

const { game, colours, language, texts } = JSON.parse(document.getElementById("game").textContent);
const moves = movesOf(game);
const day = document.querySelector("time");

speakWith(language, texts);
rememberColours(colours);
document.documentElement.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
day.textContent = new Date(`${day.dateTime}T12:00`).toLocaleDateString(language, { dateStyle: "long" });
if (moves.length) render(html`<${Moves} game=${game} moves=${moves} />`, document.getElementById("moves"));
