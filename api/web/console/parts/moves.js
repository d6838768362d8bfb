// A game move by move, for the viewer and for the page that is exported. It asks the referee nothing.
import { address } from "../../shared/api.js";
import { Board } from "../../shared/board.js";
import { cellKey } from "../../shared/geometry.js";
import { ScoreGraph, totalsOver } from "../../shared/graph.js";
import { namesOf } from "../../shared/players.js";
import { classes, html, useState } from "../../shared/ui.js";
import { t, translated } from "../../shared/words.js";
import { reasonsOf, whatHappened } from "../robale/rulings.js";
import { Button, Note } from "./controls.js";
import { Scoreboard } from "./scoreboard.js";

/** They share their id with the move that brought them, or change nothing that can be seen. */
const NO_MOVES = ["end_turn", "last_round", "end"];

export const movesOf = (game) => game.events.filter((event) => !NO_MOVES.includes(event.type) && !event.quiet);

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

function Move({ move, game, children }) {
  return html`
    <section class="card stack" aria-label=${t("viewer.move")}>
      <div class="row apart unbroken" role="status">
        <h2>${moveWords(move, game)}</h2>
        ${move.points !== 0 && html`<span class="pill sunny">${move.points > 0 && "+"}${move.points}</span>`}
      </div>
      ${move.verdict === "foul" && reasonsOf(move).map((reason) => html`<${Note} tone="bad">${reason}<//>`)}
      ${game.robale && move.evidence && html`<img class="move-picture" src=${address(move.evidence)} alt=${t("evidence")} />`}
      ${children}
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

/** `actions(move)` gives the buttons under a move. Children go under the board. */
export function Moves({ game, moves, actions, children }) {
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
      <div class="stack moves-main">
        <div class="card stack">
          <div class=${classes("viewer-stage", game.robale && "stage-board")}>${stage || graph}</div>
          <${Slider} moves=${moves} at=${at} onMove=${(to) => setChosen(to === moves.length - 1 ? Infinity : to)} />
        </div>
        ${children}
      </div>
      <div class="stack">
        <section class="card stack viewer-scores" aria-label=${t("scores")}>
          <${Scoreboard} state=${{ ...game, scores, over: game.over && at === moves.length - 1 }} playing=${[move.player]} />
          ${stage && names.length > 0 && graph}
        </section>
        <${Move} move=${move} game=${game}>${actions?.(move)}<//>
      </div>
    </div>
  `;
}
