// Shapes are lists of [x, y].

export const shifted = (cells, [east, south]) => cells.map(([x, y]) => [x + east, y + south]);
export const turned = (cells) => cells.map(([x, y]) => [-y, x]);
export const flipped = (cells) => cells.map(([x, y]) => [-x, y]);
export const distance = ([x, y], [u, v]) => Math.abs(x - u) + Math.abs(y - v);
export const includes = (cells, cell) => cells.some((other) => distance(cell, other) === 0);
export const same = (cells, others) => cells.every((cell) => includes(others, cell));

/** The cell by which a tile is held: its most central, then the first in reading order. */
export function grip(cells) {
  const remoteness = (cell) => cells.reduce((sum, other) => sum + distance(cell, other), 0);
  return [...cells].sort((a, b) => remoteness(a) - remoteness(b) || a[1] - b[1] || a[0] - b[0])[0];
}

export function heldAt(cells, [x, y]) {
  const [u, v] = grip(cells);
  return shifted(cells, [x - u, y - v]);
}
