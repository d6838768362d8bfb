// From what the API says to what `Board` and `Marks` draw.

const unsureCells = (tiles) => tiles.filter((tile) => tile.unsure).map((tile) => tile.cell);

/** The game's board as the players see it. `news` says which worms to light up. */
export function sceneOfGame(state, news) {
  const { species, missing, askew } = state.robale;
  return {
    tiles: state.tiles,
    palette: species,
    faults: state.violations.filter((foul) => foul.called).map(atItsTile),
    quietFaults: state.violations.filter((foul) => !foul.called).map(atItsTile),
    doubts: state.questions.map((question) => question.cell).filter(Boolean),
    gaps: missing,
    askew,
    lit: news.map((call) => call.worm).filter(Boolean),
  };
}

/** A foul with no seam to point at marks the tile to put right. */
const atItsTile = (foul) => (foul.edge ? foul : { ...foul, cells: [foul.cell] });

export const sceneOfScan = (scan, lit) => ({
  tiles: scan.tiles,
  palette: scan.species,
  faults: scan.violations,
  quietFaults: scan.questions,
  doubts: unsureCells(scan.tiles),
  askew: scan.askew.map((tile) => tile.corners),
  lit,
});
