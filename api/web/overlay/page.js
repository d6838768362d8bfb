// The overlay's parts as a page to read: the commentator's panel, and what a spectator's phone shows.
import { request } from "../shared/api.js";
import { sentencesOf } from "../shared/calls.js";
import { html, useEffect, useState } from "../shared/ui.js";
import { language, t } from "../shared/words.js";

const LATEST = 12;

/** The state holds only the newest few, and most of those are routine. */
function useCalls(state) {
  const [calls, setCalls] = useState([]);
  const newest = state.show.calls.at(-1)?.n ?? 0;
  useEffect(() => {
    let wanted = true;
    // If the referee is away, the next state asks again.
    request("GET", "/api/calls").then(
      (answer) => wanted && setCalls(answer.calls),
      () => {},
    );
    return () => (wanted = false);
  }, [state.game?.id, state.connection, newest]);
  return calls.filter((call) => call.game === state.game?.id && call.n <= newest);
}

function LatestCalls({ state }) {
  const calls = useCalls(state);
  const corrected = calls.flatMap((call) => call.corrects);
  const latest = calls.filter((call) => !call.routine).slice(-LATEST);
  return html`
    <section class="panel latest" aria-label=${t("page.latest")}>
      <header>${t("page.latest")}</header>
      <ol>
        ${latest.reverse().map((call) => {
          const Words = corrected.includes(call.n) ? "del" : "span";
          return html`
            <li key=${call.n} class="call-${call.type}">
              <time>${new Date(call.at).toLocaleTimeString(language(), { timeStyle: "short" })}</time>
              <${Words}>${sentencesOf(call).join(" ")}<//>
            </li>
          `;
        })}
      </ol>
    </section>
  `;
}

/** `part(name)` gives that part of the overlay. */
export function Page({ state, part }) {
  if (!state.game) return html`<p class="panel nothing-on">${t("page.no_game")}</p>`;
  return html`
    <div class="column">${["scores", "winner", "event", "clock"].map(part)}${part("board")}</div>
    <div class="column">${part("stakes")}</div>
    <div class="column"><${LatestCalls} state=${state} /></div>
  `;
}
