// Speech at the table: the offer of it, and saying whose turn it is.
import { speak, voiceWhenListed } from "../shared/sounds.js";
import { html, useEffect, useState } from "../shared/ui.js";
import { language, t } from "../shared/words.js";
import { GAMES } from "./games.js";
import { Button } from "./parts/controls.js";
import { toast } from "./parts/toasts.js";

/** A turn that lasts less, as while somebody undoes several moves, is not worth saying. */
const STEADY_MS = 600;

export async function switchSpeech(prefer, speech) {
  prefer({ speech, speechChosen: true });
  if (speech) (await voiceWhenListed()) ? speak(t("speech.sample")) : toast(t("speech.no_voice"), "warning");
}

/** Shown until it is answered, on a device that has a voice for the page's language. */
export function SpeechOffer({ preferences, prefer }) {
  const [hasVoice, setHasVoice] = useState(false);
  useEffect(() => void voiceWhenListed().then((voice) => setHasVoice(Boolean(voice))), [language()]);
  if (!hasVoice || preferences.speech || preferences.speechChosen) return null;
  return html`
    <div class="note asking strip">
      <span class="grow">${t("speech.offer")}</span>
      <div class="row">
        <${Button} look="plain" onClick=${() => switchSpeech(prefer, false)}>${t("speech.decline")}<//>
        <${Button} icon="sound" look="primary" onClick=${() => switchSpeech(prefer, true)}>${t("speech.accept")}<//>
      </div>
    </div>
  `;
}

/** By the state and not by the calls, so that the first turn of a game is said too. It comes after that moment's news. */
export function useSpokenTurn(state, wanted) {
  const game = wanted && !state.over && GAMES[state.game?.game];
  const turn = game && state.turn ? t("says.turn", { name: state.turn }) : "";
  const words = game ? (game.spokenTurn?.(state, turn) ?? turn) : "";
  useEffect(() => {
    const timer = words && setTimeout(speak, STEADY_MS, words);
    return () => clearTimeout(timer);
  }, [words, state.game?.id]);
}
