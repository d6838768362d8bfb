// The overlay's parts. Each is given the state and the news, and shows nothing in a game that has no use for it.
import { Banner } from "../shared/banner.js";
import { Board } from "../shared/board.js";
import { callsOf, foulCall, winnersText } from "../shared/calls.js";
import { Icon } from "../shared/icons.js";
import { Marks } from "../shared/marks.js";
import { Points, namesOf } from "../shared/players.js";
import { Roles, Tallies, currentHeat } from "../shared/roles.js";
import { Baskets, FieldMarks, RoundClock, isCounted, shownRound } from "../shared/round.js";
import { sceneOfGame } from "../shared/scene.js";
import { fitWords, html } from "../shared/ui.js";
import { t } from "../shared/words.js";
import { Camera } from "./camera.js";
import { Growth } from "./growth.js";
import { Scores } from "./scores.js";
import { Stakes } from "./stakes.js";

const MOST_BANNERS = 2;

/** Tiles that lie askew may be players' own, and doubts are the table's business. */
const publicScene = (state, news) => ({ ...sceneOfGame(state, news), askew: [], doubts: [], quietFaults: [] });

function Calls({ state, news }) {
  const fouls = state.violations
    .filter((foul) => foul.called)
    .slice(-1)
    .map((foul) => foulCall(foul, state));
  const calls = state.over ? [] : [...callsOf(news), ...fouls].slice(-MOST_BANNERS);
  if (!calls.length) return null;
  return html`
    <div class="calls" role="status">
      ${calls.map((call) => html`<${Banner} key=${call.key} call=${call} />`)}
    </div>
  `;
}

const RedrawnBoard = ({ state, news }) =>
  state.robale &&
  state.tiles.length > 0 &&
  html`<div class="panel board-panel"><${Board} scene=${publicScene(state, news)} /></div>`;

function MatchEvent({ state }) {
  const match = state.gladiatorerna;
  const heat = match && currentHeat(match);
  if (!heat) return null;
  return html`
    <section class="panel match-event" key=${heat.number} aria-label=${heat.event.title}>
      <strong class="event-title">${heat.event.title}</strong>
      <${Roles} heat=${heat} match=${match} names=${namesOf(state)} />
      <${Tallies} heat=${heat} />
    </section>
  `;
}

function Clock({ state, options }) {
  const { attackboll, gladiatorerna: match } = state;
  if (!attackboll || (match && currentHeat(match)?.form?.camera !== "baskets")) return null;
  const round = shownRound(attackboll);
  const counted = isCounted(attackboll, state.camera);
  const player = round?.player ?? attackboll.next_player;
  return html`
    <section class="panel round-panel" aria-label=${t("game.attackboll")}>
      <${RoundClock} round=${round} heardAt=${state.heardAt} audible=${options.sound} />
      ${counted && html`<${Baskets} round=${round} />`}
      <p class="round-points">
        ${counted && html`<strong><${Points} value=${round?.points ?? 0} /></strong>`}
        <span class="clipped">${player ?? (counted && t("points"))}</span>
      </p>
    </section>
  `;
}

const Winner = ({ state }) =>
  state.over &&
  state.winners.length > 0 &&
  html`
    <div class="panel winner" role="status">
      <span class="cup"><${Icon} name="trophy" /></span>
      <strong style=${fitWords(winnersText(state.winners))}>${winnersText(state.winners)}</strong>
      ${
        !state.gladiatorerna?.finalists.length &&
        html`<span>${t("n_points", { count: state.scores[state.winners[0]] })}</span>`
      }
    </div>
  `;

function PictureMarks({ state, news }) {
  if (state.robale && state.camera.size) {
    return html`<${Marks} scene=${publicScene(state, news)} size=${state.camera.size} plain />`;
  }
  const field = state.attackboll?.field;
  return field?.size ? html`<${FieldMarks} field=${field} round=${state.attackboll.round} />` : null;
}

/** In the order in which they are stacked, each with its place: see layout.js. */
export const LAYERS = [
  { name: "camera", place: "picture", Part: Camera },
  { name: "marks", place: "picture", Part: PictureMarks },
  { name: "scores", place: "home", Part: Scores },
  { name: "event", place: "home", Part: MatchEvent },
  { name: "board", place: "across", Part: RedrawnBoard },
  { name: "stakes", place: "across", Part: Stakes },
  { name: "replay", place: "far", Part: Growth },
  { name: "call", place: "far", Part: Calls },
  { name: "clock", place: "far", Part: Clock },
  { name: "winner", place: "far", Part: Winner },
];
