// The vector layer: bands, hints, corrections and frames, in the page's units. The engine chooses the colours.
import { TEXT_CELL, cellsOf, centres, distance, letterAt, pitch, uprightTurn } from "./cells.js";
import { HINTS } from "./game.js";

const BAND_WIDTH = 0.76; // in cells
const NUMBER_RADIUS = 0.24; // in cells
const CORNERS = [
  [-0.42, -0.42],
  [0.42, -0.42],
  [-0.42, 0.42],
  [0.42, 0.42],
]; // the same
const PLAIN_COLOURS = 5; // that anyone can tell apart
const FRAME_ROOM = 0.3; // of a framed line's height

/** @param {string} name @param {Record<string, any>} attributes */
export function shape(name, attributes, content = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = content;
  return element;
}

/** @param {Puzzle} puzzle @param {Word} word @param {number} level */
function wordMarks(puzzle, word, level) {
  const cells = word.cells ?? (level === HINTS.word ? word.suggestion?.cells : null);
  if (!cells || level === HINTS.none) return [];
  const points = centres(puzzle, cells);
  const width = BAND_WIDTH * pitch(puzzle, cells[0]);
  if (!points.length) return []; // an earlier release could save a word with another grid's cells
  const [x, y] = points[0];
  const isHint = level < HINTS.word;
  const group = shape("g", { stroke: word.colour, fill: word.colour, "data-word": word.word });
  /** @param {string} name @param {Point[]} along @param {number} thickness */
  const line = (name, along, thickness, more = {}) =>
    group.append(shape("polyline", { class: name, points: along.join(" "), "stroke-width": thickness, ...more }));
  if (word.found)
    group.append(
      shape("circle", {
        class: isHint ? "start hint" : "start",
        cx: x,
        cy: y,
        r: width / (isHint ? 1.5 : 2),
        "stroke-width": width / (isHint ? 5 : 8),
      }),
    );
  else line("guess", points, width / 5, { "stroke-dasharray": width / 3 });
  if (level === HINTS.direction && points.length > 1) {
    const angle = Math.atan2(points[1][1] - y, points[1][0] - x);
    const corners = [
      [1, 0.4],
      [1.45, 0],
      [1, -0.4],
    ];
    line(
      "arrow",
      corners.map(([reach, turn]) => [
        x + reach * width * Math.cos(angle + turn),
        y + reach * width * Math.sin(angle + turn),
      ]),
      width / 4,
    );
  }
  return [group];
}

/** @param {Puzzle} puzzle @param {Word} word */
function band(puzzle, { word, colour, cells = [] }) {
  const points = centres(puzzle, cells).join(" ");
  const width = BAND_WIDTH * pitch(puzzle, cells[0]);
  return shape("polyline", { class: "band", "data-word": word, points, stroke: colour, "stroke-width": width });
}

/** Whether it has more words than colours can tell apart. @param {Puzzle} puzzle */
export const isNumbered = ({ words }) => words.length > PLAIN_COLOURS;

/** Each word's place in the list, at a free corner of its first cell. @param {Puzzle} puzzle @param {Word[]} words */
function numbers(puzzle, words) {
  const [turn, taken] = [uprightTurn(puzzle), new Map()];
  return words.flatMap((word) => {
    const [start] = word.cells ?? [];
    const [[x, y] = []] = centres(puzzle, [start]);
    if (x === undefined) return [];
    const before = taken.get(String(start)) ?? 0;
    taken.set(String(start), before + 1);
    const [across, down] = CORNERS[before % CORNERS.length];
    const transform = `translate(${x} ${y}) rotate(${-turn}) scale(${pitch(puzzle, start)}) translate(${across} ${down})`;
    const group = shape("g", { class: "number", fill: word.colour, transform });
    const number = String(puzzle.words.indexOf(word) + 1);
    group.append(
      shape("circle", { r: NUMBER_RADIUS }),
      shape("text", { "font-size": 10, transform: "scale(0.032)" }, number),
    );
    return [group];
  });
}

/** @param {Puzzle} puzzle @param {Cell} cell @param {string} name */
export function square(puzzle, cell, name) {
  const [[x, y]] = centres(puzzle, [cell]);
  const side = 0.92 * pitch(puzzle, cell);
  return shape("rect", {
    class: name,
    x: x - side / 2,
    y: y - side / 2,
    width: side,
    height: side,
    "stroke-width": side / 14,
  });
}

/** A graded sheet: a dashed line along each word that was missed, and a cross on each stray. @param {Puzzle} puzzle */
export function gradeMarks(puzzle) {
  const missed = puzzle.words
    .filter((word) => word.marked === false && word.found)
    .map(({ word, cells = [] }) => {
      const width = pitch(puzzle, cells[0]) / 8;
      return shape("polyline", {
        class: "missed",
        "data-word": word,
        points: centres(puzzle, cells).join(" "),
        "stroke-width": width,
        "stroke-dasharray": 2 * width,
      });
    });
  const strays = (puzzle.strays ?? []).map(({ cells }) => {
    const [[x, y]] = centres(puzzle, cells);
    const reach = pitch(puzzle, cells[0]) / 2;
    return shape("path", {
      class: "missed",
      d: `M${x - reach} ${y - reach}l${2 * reach} ${2 * reach}m0 ${-2 * reach}l${-2 * reach} ${2 * reach}`,
      "stroke-width": reach / 4,
    });
  });
  return [...missed, ...strays];
}

/** A box, moved outward so that its line covers nothing of what it frames. @param {Point[]} box */
function widened(box) {
  const room = FRAME_ROOM * Math.min(distance(box[0], box[1]), distance(box[1], box[2]), TEXT_CELL);
  return box.map((corner, at) => {
    const neighbours = [box.at(at - 1) ?? corner, box[(at + 1) % box.length]];
    const away = (/** @type {number} */ axis) =>
      neighbours.reduce((sum, other) => sum + (corner[axis] - other[axis]) / (distance(corner, other) || 1), 0);
    return [corner[0] + room * away(0), corner[1] + room * away(1)];
  });
}

/** @param {Page} page */
export const warningFrames = (page) =>
  page.frames.map(({ box, shownAt = box }) =>
    shape("polygon", { class: "warning", points: widened(shownAt).join(" ") }),
  );

/** @param {Puzzle} puzzle @param {(word: Word) => number} levelOf how much of each word to show */
export function puzzleMarks(puzzle, levelOf) {
  const turn = uprightTurn(puzzle);
  /** @param {Cell} cell @param {string} token @param {string} name */
  const letter = (cell, token, name) => {
    const [[x, y]] = centres(puzzle, [cell]);
    const side = puzzle.centres ? pitch(puzzle, cell) : TEXT_CELL;
    return shape(
      "text",
      {
        class: name,
        x,
        y,
        "font-size": (0.65 * side) / Math.sqrt(token.length),
        transform: `rotate(${-turn} ${x} ${y})`,
      },
      token,
    );
  };
  const whole = puzzle.words.filter((word) => word.found && levelOf(word) === HINTS.word);
  const revealed = new Set(whole.flatMap((word) => (word.cells ?? []).map(String)));
  const bands = shape("g", { class: "bands" });
  bands.append(...whole.map((word) => band(puzzle, word)));
  const fixes = puzzle.centres ? (puzzle.fixes ?? []) : [];
  return [
    ...fixes.map(({ cell }) => square(puzzle, cell, "patch")),
    bands,
    ...puzzle.words.flatMap((word) => wordMarks(puzzle, word, levelOf(word))),
    ...(isNumbered(puzzle) ? numbers(puzzle, whole) : []),
    ...(puzzle.centres ? [] : cellsOf(puzzle).map((cell) => letter(cell, letterAt(puzzle, cell), "typed"))),
    ...fixes.map(({ cell }) => letter(cell, letterAt(puzzle, cell), "fixed")),
    ...(puzzle.filled ?? [])
      .filter(([row, column]) => revealed.has(`${row},${column}`))
      .map(([row, column, own]) => letter([row, column], own, "written")),
    ...puzzle.unsure.map((cell) => square(puzzle, cell, "unsure")),
  ];
}
