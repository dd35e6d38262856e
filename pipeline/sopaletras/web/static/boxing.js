// A grid that is boxed by hand. Words and cell fixes belong to the page, so it takes over those of earlier grids.
import { areOnePlace, cellAt, centre, distance } from "./cells.js";
import { areTwins, identified, keyOf, setLetter, unplaced } from "./edits.js";

/** @param {Page} page @param {Edit} edit */
export function applyBox(page, { id, read }) {
  const fresh = read.puzzles.map((/** @type {Puzzle} */ own, /** @type {number} */ at) =>
    identified(own, `${id}.${at}`),
  );
  for (const puzzle of fresh) putInPlace(page, puzzle);
  const others = page.puzzles.length > fresh.length ? page : { warnings: [], frames: [] };
  page.warnings = [...new Set([...others.warnings, ...read.warnings])];
  page.frames = [...others.frames, ...read.frames];
  page.status = read.status;
}

/** @param {Puzzle} puzzle */
function middleOf(puzzle) {
  const rows = (puzzle.centres ?? []).map((row) => row.filter((point) => point !== null)).filter((row) => row.length);
  const row = rows[rows.length >> 1] ?? [];
  return row[row.length >> 1] ?? [];
}

/** The number of the sheet whose corners are nearest. @param {Page} page @param {Point} point */
function sheetAt({ sheets = [] }, point) {
  const away = (/** @type {{outline?: Point[]}} */ { outline = [] }) =>
    outline.reduce((sum, corner) => sum + distance(corner, point) / outline.length, 0);
  return [...sheets].sort((a, b) => away(a) - away(b))[0]?.sheet;
}

/** @param {Page} page @param {Puzzle} fresh */
function putInPlace(page, fresh) {
  const centres = (fresh.centres ?? []).flat().filter((point) => point !== null);
  const isUnder = (/** @type {Puzzle} */ old) => cellAt(fresh, middleOf(old)) || cellAt(old, middleOf(fresh));
  const covered = page.puzzles.filter(isUnder);
  const others = page.puzzles.filter((old) => !covered.includes(old));
  const place = covered.length ? page.puzzles.indexOf(covered[0]) : others.length;
  page.gone = [...(page.gone ?? []), ...covered];
  fresh.sheet = sheetAt(page, middleOf(fresh));
  // Of two grids that were read as one, neither may lie under the middle.
  const forebears = page.gone.filter((old) => isUnder(old) || centres.some((point) => cellAt(old, point)));
  const last = covered.at(-1);
  if (last) Object.assign(fresh, { id: last.id, sheet: last.sheet });
  for (const old of forebears) takeOver(fresh, old);
  const lost = others.filter(({ sheet }) => sheet === fresh.sheet).flatMap(({ words }) => words);
  takeWords(fresh, forebears, [...lost.filter(({ found }) => !found), ...page.gone.flatMap(ownWords)]);
  page.puzzles = [...others.slice(0, place), fresh, ...others.slice(place)];
}

/** @param {Puzzle} puzzle */
const ownWords = ({ words }) => words.filter((word) => word.isOwn);

/** All but its words. @param {Puzzle} fresh @param {Puzzle} old */
function takeOver(fresh, old) {
  const { folio, name, set_aside, copy_of, dismissed, title = fresh.title } = old;
  const removed = [...(fresh.removed ?? []), ...(old.removed ?? [])];
  Object.assign(fresh, { folio, name, set_aside, copy_of, dismissed, title, removed });
  for (const { cell, letter } of old.fixes ?? []) {
    const moved = cellAt(fresh, centre(old, cell) ?? []);
    if (moved) setLetter(fresh, moved, letter);
  }
}

/** An entry that is read again keeps its edits. @param {Puzzle} fresh @param {Puzzle[]} forebears @param {Word[]} homeless that no grid of the page holds */
function takeWords(fresh, forebears, homeless) {
  const earlier = [...[...forebears].reverse().flatMap(({ words }) => words), ...homeless];
  const listed = fresh.words.filter(({ word }) => !fresh.removed?.includes(keyOf(word)));
  const words = [...new Set(listed.map((word) => earlier.find((old) => isSameEntry(old, word)) ?? word))];
  for (const word of earlier.filter(({ isOwn }) => isOwn || !fresh.words.length))
    if (!words.some((own) => areTwins(own, word) || isSameEntry(own, word))) words.push(word);
  fresh.words = words.map((word) => (word.isOpen ? { ...word } : unplaced(word)));
  fresh.stale ||= earlier.length > 0 || listed.length < fresh.words.length;
}

/** @param {Word} old @param {Word} word */
const isSameEntry = (old, word) =>
  (old.clue === word.clue && [old.read ?? "", old.word].map(keyOf).includes(keyOf(word.word))) ||
  Boolean(old.isOwn && areOnePlace(old.box, word.box));

/** A word that several grids of a sheet were given is shown in those that hold it, or else in the first. @param {Page} page */
export function dropLostTwins({ puzzles }) {
  const lists = puzzles.map(({ words }) => words);
  puzzles.forEach((puzzle, at) => {
    const isElsewhere = (/** @type {Word} */ word) =>
      lists.some(
        (words, other) =>
          other !== at &&
          puzzles[other].sheet === puzzle.sheet &&
          words.some((twin) => areTwins(word, twin) && (twin.found || other < at)),
      );
    puzzle.words = puzzle.words.filter((word) => word.found || !isElsewhere(word));
  });
}
