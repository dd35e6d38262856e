// The vector layer: bands, hints and flags, in the page's units.
export const HINTS = { none: 0, letter: 1, direction: 2, word: 3 };
export const TEXT_CELL = 40; // units a cell, for a text puzzle, which has no picture

// Okabe and Ito's palette, as in the downloaded file, and the pairs that colour-blind eyes confuse.
const PALETTE = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#e0d000"];
const CONFUSED = ["02", "15", "16", "23", "34", "04"];
const BAND_WIDTH = 0.76; // in cells

export function shape(name, attributes, content = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = content;
  return element;
}

export const letterAt = (puzzle, [row, column]) => [...(puzzle.grid[row - 1] ?? "")][column - 1];

export function centre(puzzle, [row, column]) {
  if (puzzle.centres) return puzzle.centres[row - 1]?.[column - 1] ?? null;
  return (letterAt(puzzle, [row, column]) ?? ".") === "." ? null : [column * TEXT_CELL, row * TEXT_CELL];
}

export function cellsOf(puzzle) {
  return puzzle.grid.flatMap((row, r) => [...row].flatMap((letter, c) => (letter === "." ? [] : [[r + 1, c + 1]])));
}

export function pitch(puzzle, [row, column]) {
  const [x, y] = centre(puzzle, [row, column]);
  const near = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [-1, -1], [1, -1], [-1, 1]];
  const points = near.map(([down, across]) => centre(puzzle, [row + down, column + across])).filter(Boolean);
  return points.length ? Math.min(...points.map((point) => Math.hypot(point[0] - x, point[1] - y))) : TEXT_CELL;
}

export function colours(words) {
  const atCell = new Map();
  return words.map((word, index) => {
    const keys = (word.cells ?? []).map(String);
    const crossing = keys.flatMap((key) => atCell.get(key) ?? []);
    const order = PALETTE.map((_, step) => (index + step) % PALETTE.length).filter((colour) => !crossing.includes(colour));
    const distinct = (colour) => crossing.every((other) => !CONFUSED.includes([colour, other].sort().join("")));
    const chosen = order.find(distinct) ?? order[0] ?? index % PALETTE.length;
    for (const key of keys) atCell.set(key, [...(atCell.get(key) ?? []), chosen]);
    return PALETTE[chosen];
  });
}

function wordMarks(puzzle, word, stroke, level) {
  const cells = word.cells ?? (level === HINTS.word ? word.suggestion?.cells : null);
  if (!cells || level === HINTS.none) return [];
  const points = cells.map((cell) => centre(puzzle, cell));
  const width = BAND_WIDTH * pitch(puzzle, cells[0]);
  const group = shape("g", { stroke, "data-word": word.word });
  const line = (name, along, thickness, more = {}) =>
    group.append(shape("polyline", { class: name, points: along.join(" "), "stroke-width": thickness, ...more }));
  if (!word.found) line("guess", points, width / 7, { "stroke-dasharray": width / 4 });
  else group.append(shape("circle", { class: "start", cx: points[0][0], cy: points[0][1], r: width / 2, "stroke-width": width / 8 }));
  if (word.found && level === HINTS.word) line("band", points, width);
  if (level === HINTS.direction && points.length > 1) {
    const [[x, y], [nextX, nextY]] = points;
    const angle = Math.atan2(nextY - y, nextX - x);
    const at = (reach, turn) => [x + reach * width * Math.cos(angle + turn), y + reach * width * Math.sin(angle + turn)];
    line("arrow", [at(0.72, 0.4), at(1, 0), at(0.72, -0.4)], width / 7);
  }
  return [group];
}

export function square(puzzle, cell, name) {
  const [[x, y], side] = [centre(puzzle, cell), 0.92 * pitch(puzzle, cell)];
  return shape("rect", { class: name, x: x - side / 2, y: y - side / 2, width: side, height: side, "stroke-width": side / 14 });
}

export const warningFrames = (record) => (record.frames ?? []).map(({ box }) =>
  shape("polygon", { class: "warning", points: box.join(" "), "stroke-width": record.width / 300 }));

// `levelOf` says how much of each word to show.
export function puzzleMarks(puzzle, levelOf) {
  const palette = colours(puzzle.words);
  const letter = (cell) => {
    const [x, y] = centre(puzzle, cell);
    const token = puzzle.tokens?.[cell[0] - 1][cell[1] - 1] ?? letterAt(puzzle, cell);
    return shape("text", { x, y, "font-size": (0.6 * TEXT_CELL) / Math.sqrt(token.length) }, token);
  };
  const revealed = new Set(puzzle.words.filter((word) => levelOf(word) === HINTS.word).flatMap((word) => (word.cells ?? []).map(String)));
  const written = (puzzle.filled ?? []).filter(([row, column]) => revealed.has(`${row},${column}`)).map(([row, column, text]) => {
    const [x, y] = centre(puzzle, [row, column]);
    return shape("text", { class: "written", x, y, "font-size": 0.75 * pitch(puzzle, [row, column]) }, text);
  });
  return [
    ...puzzle.words.flatMap((word, index) => wordMarks(puzzle, word, palette[index], levelOf(word))),
    ...(puzzle.centres ? [] : cellsOf(puzzle).map(letter)),
    ...written,
    ...puzzle.unsure.map((cell) => square(puzzle, cell, "unsure")),
  ];
}
