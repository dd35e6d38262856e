// Work as the browser keeps it. Formats 2 and 3 kept each page as it stood, with the game and the marks by each word's text.
import { HINTS } from "./game.js";

export const FORMAT = 4;

/** @param {any} stored @returns {Stored} */
export function upgraded(stored) {
  if (stored.format) return stored;
  const { id, name, locked, typed, pageAt, puzzleAt, isGrading, onlyLeft } = stored;
  /** @type {Page[]} */
  const readings = stored.pages.map((/** @type {any} */ page) => ({
    ...page,
    puzzles: page.puzzles.map(upgradedPuzzle),
  }));
  const log = { readings, edits: stored.pages.flatMap(unsentWords), undone: [], answers: {} };
  return { format: FORMAT, id, name, locked, typed, pageAt, puzzleAt, isGrading, onlyLeft, ...log };
}

/** Format 2 had no ticks: a word that was found had all its hints. @param {any} puzzle @returns {Puzzle} */
function upgradedPuzzle({ hints, ticks, verdicts, offers, ...puzzle }) {
  const [levels, marks] = [new Map(hints), new Map(verdicts)];
  const words = puzzle.words.map((/** @type {Word} */ word) => ({
    ...word,
    hints: levels.get(word.word),
    isTicked: ticks ? ticks.includes(word.word) : levels.get(word.word) === HINTS.word || undefined,
    verdict: marks.get(word.word),
  }));
  return { doubts: [], ...puzzle, words, isUnlisted: Boolean(offers?.length) };
}

/** @param {any} page @returns {Edit[]} */
function unsentWords({ page, puzzles }) {
  return puzzles.flatMap((/** @type {any} */ { add }, /** @type {number} */ at) => {
    const puzzle = `${page}.${at}`;
    return add ? [{ id: `unsent ${puzzle}`, kind: "add", at: [{ page, puzzle }], typed: add }] : [];
  });
}

/** The pages that were changed as an earlier release closed, and had not reached the database. @param {any} stored @param {any} last */
export function withLastPages(stored, last) {
  if (stored.format || last?.id !== stored.id) return stored;
  const newer = (/** @type {any} */ page, /** @type {number} */ at) =>
    (last.pages[at]?.changed ?? 0) > (page.changed ?? 0) ? last.pages[at] : page;
  return { ...stored, pages: stored.pages.map(newer) };
}
