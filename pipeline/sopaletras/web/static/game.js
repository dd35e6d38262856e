// What the derived pages mean: how much of each word shows, and how the player or the pupil is doing.
import { centres, distance, pitch } from "./cells.js";

export const HINTS = { none: 0, letter: 1, direction: 2, word: 3 };
const DRAG_SLACK = 1.4; // cells, by which a drag's two ends together may miss a word's
const BEND_SLACK = 0.6; // cells, by which it may pass a cell of a bent word

/** @param {Word} word */
export const hintsOf = (word) => word.hints ?? HINTS.none;

/** A game begins with the words that a pen has marked. @param {Word} word */
export const isTicked = (word) => word.isTicked ?? Boolean(word.marked);

/** @param {Word} word */
export const isDone = (word) => isTicked(word) || hintsOf(word) === HINTS.word;

/** @param {Session} session @param {Mode} mode @param {Word} word */
export function levelOf(session, mode, word) {
  if (mode === "playing") return isTicked(word) ? HINTS.word : hintsOf(word);
  return mode === "solving" && session.onlyLeft && isTicked(word) ? HINTS.none : HINTS.word;
}

/** From a point to the nearest on a trail. @param {Point} point @param {Point[]} trail */
function awayFrom(point, trail) {
  const away = (/** @type {Point} */ to, /** @type {number} */ at) => {
    const from = trail[Math.max(at - 1, 0)];
    const dot = (point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1]);
    const share = Math.min(Math.max(dot / distance(from, to) ** 2 || 0, 0), 1);
    return distance(point, [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
  };
  return Math.min(...trail.map(away));
}

/** Whether a trail turns where these cells do. @param {Puzzle} puzzle @param {Cell[]} cells @param {Point[]} trail */
function follows(puzzle, cells, trail) {
  const steps = cells.slice(1).map(([row, column], at) => String([row - cells[at][0], column - cells[at][1]]));
  const slack = BEND_SLACK * pitch(puzzle, cells[0]);
  return new Set(steps).size < 2 || centres(puzzle, cells).every((point) => awayFrom(point, trail) < slack);
}

/** The word that a drag comes nearest to, and that place of it. @param {Puzzle} puzzle @param {Point[]} trail */
export function wordAlong(puzzle, trail) {
  const [from, to] = [trail[0], trail[trail.length - 1]];
  const places = puzzle.words
    .filter((word) => word.found)
    .flatMap((word) => [word, ...(word.others ?? [])].map(({ cells = [] }) => ({ word, cells })));
  const missBy = (/** @type {Cell[]} */ cells) => {
    const [start, end] = centres(puzzle, [cells[0], cells[cells.length - 1]]);
    const along = distance(start, from) + distance(end, to);
    const against = distance(start, to) + distance(end, from);
    const slack = Math.min(DRAG_SLACK, cells.length / 3) * pitch(puzzle, cells[0]);
    return Math.min(along, against) / slack;
  };
  const near = places
    .map((place) => ({ ...place, miss: missBy(place.cells) }))
    .filter(({ miss, cells }) => miss <= 1 && follows(puzzle, cells, trail));
  // Of two entries with one answer, the one that is still to find.
  return near.sort((a, b) => a.miss - b.miss || Number(isTicked(a.word)) - Number(isTicked(b.word)))[0];
}

/** @param {Page[]} pages */
const wordsOf = (pages) => pages.flatMap((page) => page.puzzles).flatMap((puzzle) => puzzle.words);

/** @param {Word[]} all */
export function gameScore(all) {
  const words = all.filter((word) => word.found);
  const ticked = words.filter(isTicked);
  const unaided = ticked.filter((word) => !hintsOf(word)).length;
  return { found: ticked.length, unaided, total: words.length, isOver: words.length > 0 && words.every(isDone) };
}

/** @param {Puzzle[]} puzzles of one sheet */
export function pupilScore(puzzles) {
  const graded = puzzles.filter((puzzle) => !puzzle.set_aside);
  const words = graded.flatMap((puzzle) => puzzle.words).filter((word) => word.marked !== undefined);
  const strays = graded.flatMap((puzzle) => puzzle.strays ?? []).length;
  return { marked: words.filter((word) => word.marked).length, total: words.length, strays };
}

/** Each sheet of a page, with its puzzles. @param {Page} page */
export const sheetsOf = (page) =>
  (page.sheets ?? [page]).map((own) => {
    const sheet = "sheet" in own ? own.sheet : undefined;
    const puzzles = page.puzzles.filter((puzzle) => !sheet || (puzzle.sheet ?? 1) === sheet);
    return { page, sheet, puzzles, read: own };
  });

/** What the start screen says of a session. @param {Session} session @param {Page[]} pages @returns {Progress} */
export function progressOf(session, pages) {
  if (session.isGrading) {
    const sheets = pages.flatMap(sheetsOf).filter(({ puzzles }) => pupilScore(puzzles).total);
    return { kind: "sheetsGraded", count: sheets.length };
  }
  const words = wordsOf(pages);
  if (session.isPlaying || words.some((word) => word.isTicked !== undefined || word.hints))
    return { kind: "played", ...gameScore(words) };
  return { kind: "placed", found: words.filter((word) => word.found).length, total: words.length };
}
