// Where a puzzle's cells are, in the page's units.
export const TEXT_CELL = 40; // units a cell, for a text puzzle, which has no picture
const NEAR = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];

/** @param {Puzzle} puzzle @param {Cell} cell */
export const letterAt = (puzzle, [row, column]) =>
  puzzle.tokens?.[row - 1]?.[column - 1] ?? [...(puzzle.grid[row - 1] ?? "")][column - 1] ?? ".";

/** @param {Puzzle} puzzle @param {Cell} cell @returns {Point | null} */
export function centre(puzzle, [row, column]) {
  if (puzzle.centres) return puzzle.centres[row - 1]?.[column - 1] ?? null;
  return letterAt(puzzle, [row, column]) === "." ? null : [column * TEXT_CELL, row * TEXT_CELL];
}

/** @param {Puzzle} puzzle @param {Cell[]} cells */
export const centres = (puzzle, cells) => cells.map((cell) => centre(puzzle, cell)).filter((point) => point !== null);

/** @param {Puzzle} puzzle @returns {Cell[]} */
export const cellsOf = (puzzle) =>
  puzzle.grid.flatMap((row, r) => [...row].flatMap((letter, c) => (letter === "." ? [] : [[r + 1, c + 1]])));

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Puzzle} puzzle @param {Cell} cell */
export function pitch(puzzle, [row, column]) {
  const own = centre(puzzle, [row, column]);
  const near = centres(
    puzzle,
    NEAR.map(([down, across]) => [row + down, column + across]),
  );
  return own && near.length ? Math.min(...near.map((point) => distance(point, own))) : TEXT_CELL;
}

/** @param {Puzzle} puzzle @param {Point} point @returns {Cell | null} */
export function cellAt(puzzle, point) {
  const away = (/** @type {Cell} */ cell) => distance(centre(puzzle, cell) ?? [], point);
  const cell = cellsOf(puzzle).reduce((best, other) => (away(other) < away(best) ? other : best));
  return away(cell) < 0.8 * pitch(puzzle, cell) ? cell : null;
}

/** The degrees, in quarter turns, by which the page must turn for its rows to run to the right. @param {Puzzle} puzzle */
export function uprightTurn(puzzle) {
  const row = centres(
    puzzle,
    cellsOf(puzzle).filter(([own]) => own === (puzzle.grid.length + 1) >> 1),
  );
  const first = row[0];
  const last = row[row.length - 1];
  return row.length > 1 ? -90 * Math.round(Math.atan2(last[1] - first[1], last[0] - first[0]) / (Math.PI / 2)) : 0;
}

/** Whether two boxes are round the same print. @param {Point[]} [a] @param {Point[]} [b] */
export function areOnePlace(a, b) {
  if (!a || !b) return false;
  const middle = (/** @type {Point[]} */ box) => [0, 1].map((axis) => (box[0][axis] + box[2][axis]) / 2);
  return distance(middle(a), middle(b)) < distance(a[0], a[3]) / 2;
}
