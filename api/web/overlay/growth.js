// The replay of how a worm grew, tile by tile.
import { Board } from "../shared/board.js";
import { Avatar, Points, namesOf } from "../shared/players.js";
import { speciesName } from "../shared/species.js";
import { classes, html, useEffect, useRef, useState } from "../shared/ui.js";
import { t } from "../shared/words.js";

const STEP_MS = 750;
/** A very long worm grows faster instead of longer. */
const LONGEST_MS = 9000;
const ADMIRED_MS = 4500;

/** How many tiles of the replay are shown, and 0 when there is none. One asked for before the page came is not played. */
function useTilesShown(growth) {
  const stale = useRef(growth?.id);
  const [shown, setShown] = useState({});
  useEffect(() => {
    if (!growth || growth.id === stale.current) return undefined;
    const { id, steps } = growth;
    const pace = Math.min(STEP_MS, LONGEST_MS / steps.length);
    const timers = [
      ...steps.map((_, step) => setTimeout(setShown, step * pace, { id, tiles: step + 1 })),
      setTimeout(setShown, steps.length * pace + ADMIRED_MS, {}),
    ];
    return () => timers.forEach(clearTimeout);
  }, [growth?.id]);
  return growth && shown.id === growth.id ? shown.tiles : 0;
}

export function Growth({ state }) {
  const { growth } = state.show;
  const shown = useTilesShown(growth);
  if (!shown) return null;
  const { worm, steps, species } = growth;
  const tiles = steps.slice(0, shown).map((step) => step.tile);
  const isWhole = shown === steps.length;
  const player = isWhole ? worm.player : steps[shown - 1].player;
  const length = worm.cells.filter((cell) => tiles.some((tile) => String(tile.cell) === String(cell))).length;
  return html`
    <section class=${classes("panel growth", isWhole && "whole")} key=${growth.id} aria-label=${t("part.replay")}>
      <div class="growth-board">
        <${Board} scene=${{ tiles, palette: species, span: worm.cells, lit: isWhole ? [worm] : [] }} />
      </div>
      <div class="growth-words">
        <header>${t("growth.title")}</header>
        <p>${t("growth.worm", { species: speciesName(worm.species) })}</p>
        <strong><${Points} value=${length} /></strong>
        <p class="growth-player">
          ${player && html`<${Avatar} name=${player} names=${namesOf(state)} /><span>${player}</span>`}
        </p>
      </div>
    </section>
  `;
}
