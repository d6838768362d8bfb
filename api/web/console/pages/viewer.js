// Any game, move by move. It only reads, so the game in play goes on undisturbed.
import { address } from "../../shared/api.js";
import { Board } from "../../shared/board.js";
import { cellKey } from "../../shared/geometry.js";
import { ScoreGraph, totalsOver } from "../../shared/graph.js";
import { namesOf } from "../../shared/players.js";
import { SpeciesBadge } from "../../shared/species.js";
import { classes, html, useState } from "../../shared/ui.js";
import { language, t, translated } from "../../shared/words.js";
import { Button, LinkButton, Note } from "../parts/controls.js";
import { Scoreboard } from "../parts/game-parts.js";
import { ReportButton } from "../parts/report.js";
import { toast } from "../parts/toasts.js";
import { post, useFetched } from "../requests.js";
import { reasonsOf, whatHappened } from "../robale/rulings.js";
import { Chapters } from "./chapters.js";

/** They share their id with the move that brought them, or change nothing that can be seen. */
const NO_MOVES = ["end_turn", "last_round", "end"];

export const when = (started) =>
  new Date(started).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

function sceneAfter(moves, game) {
  const lying = new Map();
  for (const { type, tile } of moves.filter((move) => move.tile)) {
    if (type === "remove") lying.delete(cellKey(tile.cell));
    else lying.set(cellKey(tile.cell), tile);
  }
  const { tile, verdict, violations, worms } = moves.at(-1);
  const faults = violations.length ? violations : [{ kind: verdict, cells: [tile?.cell] }];
  return {
    tiles: [...lying.values()],
    palette: game.robale.species,
    span: game.events.filter((event) => event.tile).map((event) => event.tile.cell),
    newest: tile?.cell,
    faults: verdict === "foul" ? faults : [],
    lit: worms,
  };
}

function moveWords(move, game) {
  const heat = game.gladiatorerna?.heats.find((each) => each.number === move.values.heat);
  const what = game.robale ? whatHappened(move) : (heat?.event.title ?? translated(`entry.${move.type}`, move.type));
  return [move.player, what].filter(Boolean).join(": ");
}

async function replayWorm(game, event, nth) {
  if (await post("/api/replay-worm", { game, event, nth })) toast(t("viewer.replaying"), "good");
}

function Move({ move, game }) {
  const { id } = game.game;
  return html`
    <section class="card stack" aria-label=${t("viewer.move")}>
      <div class="row apart unbroken" role="status">
        <h2>${moveWords(move, game)}</h2>
        ${move.points !== 0 && html`<span class="pill sunny">${move.points > 0 && "+"}${move.points}</span>`}
      </div>
      ${move.verdict === "foul" && reasonsOf(move).map((reason) => html`<${Note} tone="bad">${reason}<//>`)}
      ${game.robale && move.evidence && html`<img class="move-picture" src=${address(move.evidence)} alt=${t("evidence")} />`}
      ${move.worms.map(
        (worm, nth) => html`
          <${Button} icon="broadcast" onClick=${() => replayWorm(id, move.id, nth)}>
            ${t("viewer.replay")} <${SpeciesBadge} name=${worm.species} palette=${game.robale.species} />
          <//>
        `,
      )}
      <${ReportButton} game=${id} event=${move.id} />
    </section>
  `;
}

function Slider({ moves, at, onMove }) {
  const marks = moves.flatMap(({ worms, verdict }, place) => {
    const kind = verdict === "foul" ? "foul" : worms.length > 0 && "worm";
    return kind
      ? [html`<i class=${kind} style=${{ left: `${(100 * place) / Math.max(1, moves.length - 1)}%` }} />`]
      : [];
  });
  const step = (icon, label, to) =>
    html`<${Button} icon=${icon} label=${label} data-repeats disabled=${!moves[to]} onClick=${() => onMove(to)} />`;
  return html`
    <div class="row unbroken">
      ${step("back", t("viewer.earlier"), at - 1)}
      <div class="grow moves">
        <div class="move-marks" aria-hidden="true">${marks}</div>
        <input
          type="range"
          min="1"
          max=${moves.length}
          value=${at + 1}
          aria-label=${t("viewer.move")}
          onInput=${({ target }) => onMove(target.value - 1)}
        />
        <span class="small-print">${t("viewer.move_of", { number: at + 1, total: moves.length })} · ${clock(moves[at].t)}</span>
      </div>
      ${step("next", t("viewer.later"), at + 1)}
    </div>
  `;
}

function Moves({ game, moves }) {
  // At the last move it stays with a live game.
  const [chosen, setChosen] = useState(Infinity);
  const at = Math.min(chosen, moves.length - 1);
  const [names, soFar, move] = [namesOf(game), moves.slice(0, at + 1), moves[at]];
  const totals = totalsOver(soFar, names);
  const scores = Object.fromEntries(names.map((name, place) => [name, totals.at(-1)[place]]));
  const graph = html`<${ScoreGraph} totals=${totalsOver(moves, names)} names=${names} cursor=${totals.length - 1} />`;
  const picture = move.evidence && html`<img src=${address(move.evidence)} alt=${t("evidence")} />`;
  const stage = game.robale ? html`<${Board} scene=${sceneAfter(soFar, game)} />` : picture;
  return html`
    <div class="with-side">
      <div class="card stack">
        <div class=${classes("viewer-stage", game.robale && "stage-board")}>${stage || graph}</div>
        <${Slider} moves=${moves} at=${at} onMove=${(to) => setChosen(to === moves.length - 1 ? Infinity : to)} />
      </div>
      <div class="stack">
        <section class="card stack viewer-scores" aria-label=${t("scores")}>
          <${Scoreboard} state=${{ ...game, scores, over: game.over && at === moves.length - 1 }} playing=${[move.player]} />
          ${stage && names.length > 0 && graph}
        </section>
        <${Move} move=${move} game=${game} />
      </div>
    </div>
  `;
}

export function Viewer({ state, id }) {
  const isLive = ["current", state.game?.id].includes(id);
  const newest = isLive && `${state.game?.id} ${state.show.calls.at(-1)?.n}`;
  const [game] = useFetched(`/api/games/${encodeURIComponent(id)}/view`, [newest, state.connection]);
  const moves = game?.events.filter((event) => !NO_MOVES.includes(event.type) && !event.quiet);
  return html`
    <div class="page">
      <div class="row">
        <${LinkButton} icon="back" href="#/games">${t("page.games")}<//>
        <h1>${game && `${t(`game.${game.game.game}`)} · ${when(game.game.started)}`}</h1>
        ${isLive && html`<span class="pill good">${t("games.on_the_table")}</span>`}
      </div>
      ${game && (moves.length ? html`<${Moves} game=${game} moves=${moves} />` : html`<p class="lead">${t("viewer.empty")}</p>`)}
      ${moves?.length > 0 && html`<${Chapters} id=${game.game.id} newest=${newest} />`}
    </div>
  `;
}
