// Points are [x, y]. A tile's corners are [NW, NE, SE, SW], on the redrawn board and in the camera's picture alike.

export const SIDES = ["N", "E", "S", "W"];
/** The side of a redrawn tile, in the units of its SVG. */
export const TILE = 100;

export const cellKey = (cell) => cell.join(",");
export const svgPoints = (points) => points.map((point) => point.join(",")).join(" ");
export const between = (a, b, share = 0.5) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const centreOf = (points) =>
  [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

export function squareAt([row, column]) {
  const [x, y] = [column * TILE, row * TILE];
  return [
    [x, y],
    [x + TILE, y],
    [x + TILE, y + TILE],
    [x, y + TILE],
  ];
}

/** The two corners at the ends of a side. */
export function edgeOf(corners, side) {
  const first = SIDES.indexOf(side);
  return [corners[first], corners[(first + 1) % 4]];
}

export const neighbourOf = ([row, column], side) =>
  ({ N: [row - 1, column], E: [row, column + 1], S: [row + 1, column], W: [row, column - 1] })[side];

/** The same fragments after a clockwise quarter turn. */
export const turned = (fragments) =>
  fragments.map((fragment) => ({
    ...fragment,
    sides: fragment.sides.map((side) => SIDES[(SIDES.indexOf(side) + 1) % 4]),
  }));

/** An SVG path along a worm, given the middle of each of its tiles from head to tail. */
export function wormPath(centres) {
  const seams = centres.slice(1).map((centre, index) => between(centres[index], centre));
  const bends = seams.slice(1).map((seam, index) => `Q${centres[index + 1]} ${seam}`);
  return `M${centres[0]}L${seams[0]}${bends.join("")}L${centres[centres.length - 1]}`;
}
