// A photo a turn: the button that takes it, and what the referee made of it.
import { foulReason, said } from "../../shared/calls.js";
import { speciesName } from "../../shared/species.js";
import { html, useState } from "../../shared/ui.js";
import { t } from "../../shared/words.js";
import { Busy, Note } from "../parts/controls.js";
import { FileButton, PHOTOS } from "../parts/files.js";
import { upload } from "../requests.js";

const TONES = { foul: "bad", question: "asking", turned_down: "warning", nothing_new: "warning" };

const scored = (events) =>
  events
    .flatMap((event) => event.scores)
    .filter((line) => line.points > 0)
    .map(({ player: name, points, worm }) => {
      const species = speciesName(worm.species);
      return `${t("call.scores", { name, count: points })} ${t("call.worm", { species })}`;
    });

function headline({ outcome, player, events, last_turn: lastTurn }) {
  const lines = outcome === "played" ? scored([...lastTurn.filter((tile) => !events.some(({ id }) => id === tile.id)), ...events]) : [];
  return lines.length ? lines : [t(`photo.${outcome}`, { name: player })];
}

/** A photo with nothing new may be the last one again, sent by somebody who never got its answer. */
function recap({ outcome, last_turn: lastTurn, turn }) {
  const name = lastTurn.at(-1)?.player;
  return outcome === "nothing_new" && name && name !== turn ? [t("photo.counted", { name }), ...scored(lastTurn)] : [];
}

function Answer({ answer }) {
  const fouls = answer.outcome === "foul" ? answer.violations.slice(-1) : [];
  const isOfTheTurn = fouls.some((foul) => answer.events.some((event) => event.id === foul.event && event.violation));
  const details = [
    ...fouls.map(foulReason),
    ...(fouls.length ? [t(isOfTheTurn ? "photo.take_back" : "photo.put_right")] : []),
    ...answer.advice.map(said),
    ...recap(answer),
    ...(["played", "nothing_new"].includes(answer.outcome) && answer.turn ? [t("photo.pass_on", { name: answer.turn })] : []),
  ];
  return html`
    <${Note} tone=${TONES[answer.outcome] ?? "good"}>
      <div class="stack tight grow">
        ${headline(answer).map((words) => html`<strong>${words}</strong>`)}
        ${details.map((words) => html`<span>${words}</span>`)}
      </div>
    <//>
  `;
}

/**
 * A plain file input needs neither HTTPS nor a permission, and takes the photo with the phone's own camera app.
 * Android may end the browser while that app is open, which loses the photo; one from the gallery gets through.
 */
export function TurnPhoto({ app: { state, local } }) {
  const [answer, setAnswer] = useState(null);
  const [busy, setBusy] = useState(false);
  async function taken(photos) {
    setBusy(true);
    setAnswer(await upload("/api/photo", "photo", photos));
    setBusy(false);
  }
  // It is no longer news once the game has been undone, corrected or played on from elsewhere.
  const isNews = answer && answer.turn === state.turn && answer.violations.length === state.violations.length;
  const words = state.tiles.length ? t("photo.take", { name: state.turn }) : t("photo.take_first");
  return html`
    <section class="card stack turn-photo" aria-label=${t("way.photos")}>
      ${
        !state.over &&
        html`
          <${FileButton} icon="camera" look="primary large" accept="image/*" capture="environment" disabled=${busy} onFiles=${taken}>
            <span class="clipped">${words}</span>
          <//>
          <${FileButton} icon="photo" look="plain" accept=${PHOTOS} disabled=${busy} onFiles=${taken}>
            ${t("photo.from_gallery")}
          <//>
        `
      }
      <div role="status">
        ${busy ? html`<${Busy}>${t("aim.looking")}<//>` : isNews && html`<${Answer} answer=${answer} />`}
      </div>
      ${local && !state.over && html`<a href="#/setup/camera">${t("photo.pair")}</a>`}
    </section>
  `;
}
