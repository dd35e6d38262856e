// All that is shown and downloaded is derived from a file's readings, which never change, and its log of edits.
// Where words must be placed anew, the engine's answer is looked up. One that is not there yet is a question.
import { PAGE_EDITS, PUZZLE_EDITS, WORD_EDITS, addWords, identified, keyOf, unplaced } from "./edits.js";

const UNPLACED_COLOUR = "#808080";

/** @param {Work} work @returns {Derived} */
export function derive({ readings, edits, answers }) {
  const pages = readings.map((page) => ({
    ...page,
    puzzles: page.puzzles.map((puzzle, at) => identified(puzzle, `${page.page}.${at}`)),
  }));
  /** @type {Derived} */
  const derived = { pages, questions: [], answers: {} };
  /** @type {LookUp} */
  const lookUp = (key) => answers[key] && (derived.answers[key] = answers[key]);
  for (const page of pages) page.puzzles.forEach((puzzle) => settle(puzzle, lookUp));
  for (const edit of edits) for (const target of edit.at) apply(derived, edit, target, lookUp);
  for (const puzzle of pages.flatMap((page) => page.puzzles)) {
    if (puzzle.stale) derived.questions.push(placing(puzzle));
    puzzle.offers = puzzle.isUnlisted ? lookUp(offering(puzzle).key)?.words.map(({ word }) => word) : [];
    puzzle.words = puzzle.words.map(asCorrected);
    puzzle.strays &&= puzzle.strays.filter(({ cells }) => !puzzle.dismissed?.includes(String(cells)));
  }
  return derived;
}

/** An edit whose subject has gone, as another tab may cause, does nothing. @param {Derived} derived @param {Edit} edit @param {Target} target @param {LookUp} lookUp */
function apply(derived, edit, target, lookUp) {
  const page = derived.pages.find((each) => each.page === target.page);
  if (!page) return;
  const puzzle = page.puzzles.find(({ id }) => id === target.puzzle);
  const word = puzzle?.words.find(({ id }) => id === target.word);
  PAGE_EDITS[edit.kind]?.(page, edit);
  if (puzzle) PUZZLE_EDITS[edit.kind]?.(puzzle, edit, page);
  if (puzzle && word) WORD_EDITS[edit.kind]?.(word, edit, puzzle);
  if (puzzle && ["add", "list"].includes(edit.kind)) {
    const split = lookUp(edit.id);
    if (split) addWords(puzzle, split.words, edit);
    else derived.questions.push({ key: edit.id, request: { ...gridOf(puzzle), add: edit.typed } });
  }
  page.puzzles.forEach((each) => settle(each, lookUp));
}

/** @param {Puzzle} puzzle */
const gridOf = ({ grid, tokens, centres, unsure, doubts, pen }) => ({ grid, tokens, centres, unsure, doubts, pen });

/** @param {Puzzle} puzzle @returns {Question} */
function placing(puzzle) {
  const words = puzzle.words.filter((word) => !word.isOpen).map(({ word }) => word);
  const key = JSON.stringify([puzzle.origin, puzzle.fixes ?? [], words]);
  return { key, request: { ...gridOf(puzzle), words } };
}

/** The likely words of a grid that has no list. @param {Puzzle} puzzle @returns {Question} */
export const offering = ({ grid }) => ({ key: `offers ${grid}`, request: { grid, discover: true } });

/** Give its words their places, if the engine has answered for it as it now stands. @param {Puzzle} puzzle @param {LookUp} lookUp */
function settle(puzzle, lookUp) {
  const answer = puzzle.stale && lookUp(placing(puzzle).key);
  if (!answer) return;
  const placed = new Map(answer.words.map((word) => [keyOf(word.word), word]));
  const withPlace = (/** @type {Word} */ word) => {
    const own = Object.entries(unplaced(word)).filter(([name, value]) => name !== "found" && value !== undefined);
    const place = placed.get(keyOf(word.word)) ?? { word: word.word, found: false, colour: UNPLACED_COLOUR };
    return { ...place, ...Object.fromEntries(own) };
  };
  puzzle.words = puzzle.words.map((word) => (word.isOpen ? word : withPlace(word)));
  const { leftover, unsure, filled = [], strays, mended } = answer;
  Object.assign(puzzle, { leftover, unsure, filled, strays, mended, stale: false });
}

/** With the teacher's verdict, and at the place where the player found it. @param {Word} word @returns {Word} */
function asCorrected(word) {
  const verdict = word.verdict === undefined ? {} : { marked: word.verdict, mark_doubtful: false };
  const place = word.isTicked && word.others?.find(({ cells }) => String(cells) === String(word.tickedAt));
  if (!place) return { ...word, ...verdict };
  const first = Object.fromEntries(Object.keys(place).map((name) => [name, /** @type {any} */ (word)[name]]));
  const others = word.others?.map((other) => (other === place ? { ...place, ...first } : other));
  return { ...word, ...verdict, ...place, others };
}

/**
 * One log of two, as when two tabs have the same file open. Each side's additions and undoings since `shared` hold.
 * @param {Edit[]} ours @param {Edit[]} theirs @param {string[]} shared the ids that both had
 */
export function merged(ours, theirs, shared) {
  const [own, other, before] = [ours.map(({ id }) => id), theirs.map(({ id }) => id), shared].map(
    (ids) => new Set(ids),
  );
  const kept = theirs.filter(({ id }) => own.has(id) || !before.has(id));
  return [...kept, ...ours.filter(({ id }) => !other.has(id) && !before.has(id))];
}
