// All that is shown and downloaded is derived from a file's readings, which never change, and its log of edits.
// Where words must be placed anew, the engine's answer is looked up. One that is not there yet is a question.
import { applyBox, dropLostTwins } from "./boxing.js";
import { ENTRY_EDITS, PAGE_EDITS, PUZZLE_EDITS, WORD_EDITS } from "./edits.js";
import { addWords, areTwins, exerciseOf, identified, kept, keyOf } from "./edits.js";
import { layoutOf } from "./layout.js";

const UNPLACED_COLOUR = "#808080";
const LIST_EDITS = ["add", "list", "title", ...ENTRY_EDITS];

/** @param {Work} work @returns {Derived} */
export function derive(work) {
  const layout = layoutOf(work);
  const pages = pagesOf(work, layout).map((page) => ({
    ...page,
    puzzles: page.puzzles.map((puzzle, at) => identified(puzzle, `${page.id}.${at}`)),
  }));
  /** @type {Derived} */
  const derived = { pages, layout, questions: [], answers: {} };
  /** @type {LookUp} */
  const lookUp = (key) => work.answers[key] && (derived.answers[key] = work.answers[key]);
  for (const page of pages) page.puzzles.forEach((puzzle) => settle(puzzle, lookUp));
  for (const edit of work.edits) {
    const targets = work.isGrading && LIST_EDITS.includes(edit.kind) ? wholeExercise(pages, edit) : edit.at;
    for (const target of targets) apply(derived, edit, target, lookUp);
  }
  for (const puzzle of pages.flatMap((page) => page.puzzles)) {
    if (puzzle.stale) derived.questions.push(placing(puzzle));
    puzzle.offers = puzzle.isUnlisted ? lookUp(offering(puzzle).key)?.words.map(({ word }) => word) : [];
    puzzle.words = puzzle.words.map(asCorrected);
    puzzle.strays &&= puzzle.strays.filter(({ cells }) => !puzzle.dismissed?.includes(String(cells)));
  }
  pages.forEach(dropLostTwins);
  return derived;
}

/** Those of a class are the graded ones that are still in it, numbered as it now stands. @param {Work} work @param {Layout} layout @returns {Page[]} */
function pagesOf({ readings, isGrading }, { sheets, name }) {
  const pages = readings.map((page) => ({ ...page, id: page.id ?? String(page.page), number: page.page }));
  if (!isGrading) return pages;
  const inClass = { source: name, total: sheets.at(-1)?.page ?? 0, digest: undefined };
  return sheets.flatMap((sheet) =>
    pages.filter(({ id }) => id === sheet.id).map((page) => ({ ...page, ...sheet, ...inClass })),
  );
}

/** @param {Page[]} pages @param {Target} target */
function subjectOf(pages, target) {
  const page = pages.find(({ id }) => id === String(target.page));
  const puzzle = page?.puzzles.find(({ id }) => id === target.puzzle);
  return { page, puzzle, word: puzzle?.words.find(({ id }) => id === target.word) };
}

/** A change to a class's list reaches the sheets that came later too, and outlives its own. @param {Page[]} pages @param {Edit} edit @returns {Target[]} */
function wholeExercise(pages, edit) {
  const own = subjectOf(pages, edit.at[0]);
  const exercise = own.puzzle ? exerciseOf(own.puzzle) : edit.exercise;
  const entry = own.word ? keyOf(own.word.word) : edit.entry;
  const entryIn = (/** @type {Puzzle} */ puzzle) =>
    puzzle === own.puzzle && own.word ? own.word : puzzle.words.find(({ word }) => keyOf(word) === entry);
  return pages.flatMap(({ id, puzzles }) =>
    puzzles
      .filter((puzzle) => exerciseOf(puzzle) === exercise)
      .map((puzzle) => ({ page: id, puzzle: puzzle.id, word: entryIn(puzzle)?.id })),
  );
}

/** An edit whose subject has gone, as another tab may cause, does nothing. @param {Derived} derived @param {Edit} edit @param {Target} target @param {LookUp} lookUp */
function apply(derived, edit, target, lookUp) {
  const { page, puzzle, word } = subjectOf(derived.pages, target);
  if (!page) return;
  if (edit.kind === "box") applyBox(page, edit);
  PAGE_EDITS[edit.kind]?.(page, edit);
  if (puzzle) PUZZLE_EDITS[edit.kind]?.(puzzle, edit, page);
  if (puzzle && word) WORD_EDITS[edit.kind]?.(word, edit, puzzle);
  if (puzzle && word && ENTRY_EDITS.includes(edit.kind)) spread(edit, word, puzzle, page);
  if (puzzle && ["add", "list"].includes(edit.kind)) {
    const split = lookUp(edit.id);
    if (split) addWords(puzzle, split.words, edit);
    else derived.questions.push({ key: edit.id, request: { ...gridOf(puzzle), add: edit.typed } });
  }
  page.puzzles.forEach((each) => settle(each, lookUp));
}

/** @param {Edit} edit @param {Word} word @param {Puzzle} own its puzzle @param {Page} page */
function spread(edit, word, own, page) {
  if (word.box) page.checked = [...(page.checked ?? []), word.box];
  for (const puzzle of [...page.puzzles, ...(page.gone ?? [])]) {
    const twin = puzzle !== own && puzzle.sheet === own.sheet && puzzle.words.find((other) => areTwins(other, word));
    if (twin) WORD_EDITS[edit.kind](twin, edit, puzzle);
  }
}

/** @param {Puzzle} puzzle */
const gridOf = ({ grid, tokens, centres, unsure, doubts, pen }) => ({ grid, tokens, centres, unsure, doubts, pen });

/** What stands for it, unless the user has given its answer. @param {Word} word */
const riddleOf = ({ word, clue, isOwn, isOpen }) => (/[_*•●]/.test(word) ? word : isOwn && !isOpen ? undefined : clue);

/** @param {Puzzle} puzzle @returns {Question} */
function placing(puzzle) {
  const words = puzzle.words.filter((word) => !word.isOpen).map(({ word }) => word);
  // A letter that is put right may answer a gapped word through it.
  const clues = puzzle.fixes ? puzzle.words.flatMap((word) => riddleOf(word) ?? []) : [];
  const key = JSON.stringify([puzzle.origin, puzzle.fixes ?? [], words, ...clues]);
  return { key, request: { ...gridOf(puzzle), words, clues } };
}

/** The likely words of a grid that has no list. @param {Puzzle} puzzle @returns {Question} */
export const offering = ({ grid }) => ({ key: `offers ${grid}`, request: { grid, discover: true } });

/** Give its words their places, if the engine has answered for it as it now stands. @param {Puzzle} puzzle @param {LookUp} lookUp */
function settle(puzzle, lookUp) {
  const answer = puzzle.stale && lookUp(placing(puzzle).key);
  if (!answer) return;
  const placed = new Map(answer.words.map((word) => [keyOf(word.word), word]));
  const answered = new Map(answer.words.filter(({ clue }) => clue).map((word) => [word.clue, word]));
  const withPlace = (/** @type {Word} */ word) => {
    const place = word.isOpen ? undefined : placed.get(keyOf(word.word));
    const anew = !place?.found && riddleOf(word) && answered.get(riddleOf(word));
    if (anew) return { ...anew, ...kept(word), word: anew.word, read: anew.word, isOpen: !anew.found };
    if (word.isOpen) return word;
    // Two entries may be alike only for a moment, as when answers are swapped.
    return { found: false, colour: UNPLACED_COLOUR, ...place, repeats: undefined, clue: undefined, ...kept(word) };
  };
  puzzle.words = puzzle.words.map(withPlace);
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
