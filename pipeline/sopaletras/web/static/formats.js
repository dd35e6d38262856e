// Work as the browser keeps it, and the migrations from earlier formats.
import { entryIds } from "./edits.js";
import { HINTS } from "./game.js";
import { layoutOf, subjectOf } from "./layout.js";

export const FORMAT = 5;

/** @param {any} stored @param {string} [blank] the name of the blank that is stored with its file @returns {Stored} */
export function upgraded(stored, blank) {
  if (stored.format === FORMAT) return stored;
  const work = { ...(stored.format ? stored : asLog(stored)), format: FORMAT };
  return work.isGrading ? asClass(work, blank) : { ...work, isPlaying: wasPlayed(work) };
}

/** Until format 5, playing was one choice for all puzzles. @param {Work} work */
function wasPlayed({ readings, edits }) {
  const words = readings.flatMap(({ puzzles }) => puzzles).flatMap((puzzle) => puzzle.words);
  const hasMoves = edits.some(({ kind }) => kind === "tick" || kind === "hint");
  return hasMoves || words.some((word) => word.isTicked || word.hints) || localStorage.getItem("spoiler") === "true";
}

/** Until format 5, a class was one file, and its words were known by their places. @param {any} work @param {string} [blank] */
function asClass({ roster = [], ...work }, blank) {
  /** @type {Page[]} */
  const readings = work.readings;
  const name = work.name.replace(/\.[^.]*$/, "");
  const start = { name, roster, files: [{ id: "", name: work.name }], blank: blank && { id: "blank", name: blank } };
  const parts = { "": { count: readings[0].total }, blank: {} };
  const ids = readings.flatMap(({ page, puzzles }) =>
    puzzles.flatMap((own, at) => entryIds(own, `${page}.${at}`).map((id, place) => [id, `${page}.${at}.${place}`])),
  );
  const own = { ...work, name, start, parts, earlierIds: Object.fromEntries(ids) };
  return { ...own, graded: readings.length === readings[0].total ? subjectOf(layoutOf(own)) : "" };
}

/** Formats 2 and 3 kept each page as it stood, with the game and the marks by each word's text. @param {any} stored */
function asLog(stored) {
  const { id, name, locked, typed, pageAt, puzzleAt, isGrading, onlyLeft, roster } = stored;
  /** @type {Page[]} */
  const readings = stored.pages.map((/** @type {any} */ page) => ({
    ...page,
    puzzles: page.puzzles.map(upgradedPuzzle),
  }));
  const log = { readings, edits: stored.pages.flatMap(unsentWords), undone: [], answers: {} };
  return { id, name, locked, typed, pageAt, puzzleAt, isGrading, onlyLeft, roster, ...log };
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
