// What each kind of edit does. It changes the copy that `derive` has made, and never a reading's own arrays.
import { cellAt, centre, distance } from "./cells.js";
import { HINTS } from "./game.js";

/** What makes two entries one: their letters and digits, whatever the case. @param {string} word */
export const keyOf = (word) => word.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What tells one exercise from another. @param {{words: Word[]}} puzzle */
export const listOf = ({ words }) => String(words.map(({ word }) => keyOf(word)).sort());

/** A copy, in which the puzzle and each of its words has an id. @param {Puzzle} puzzle @param {string} id @returns {Puzzle} */
export function identified(puzzle, id) {
  const words = puzzle.words.map((word, at) => newWord(word, `${id}.${at}`));
  return { ...puzzle, id, origin: id, words, isUnlisted: !words.length || Boolean(puzzle.isUnlisted) };
}

/** A clue with no sure answer is open: it stays as it is until the user picks one. @param {Word} word @param {string} id */
const newWord = (word, id) => ({
  ...word,
  id,
  read: word.word,
  isOpen: Boolean(word.clue && !word.found && word.colour),
});

/** @param {Puzzle} puzzle @param {Cell} cell @param {string} typed */
function setLetter(puzzle, [row, column], typed) {
  const letter = [...typed].map((each) => (each === "ß" ? "ẞ" : each.toUpperCase())).join("");
  const tokens = (puzzle.tokens ?? puzzle.grid).map((letters) => [...letters]);
  if (!tokens[row - 1]?.[column - 1]) return;
  tokens[row - 1][column - 1] = letter;
  const isElsewhere = (/** @type {unknown[]} */ cell) => cell[0] !== row || cell[1] !== column;
  puzzle.grid = tokens.map((own) => own.map((token) => [...token][0]).join(""));
  puzzle.tokens = tokens.flat().some((token) => [...token].length > 1) ? tokens : undefined;
  puzzle.unsure = puzzle.unsure.filter(isElsewhere);
  puzzle.doubts = puzzle.doubts.filter(isElsewhere);
  puzzle.fixes = [...(puzzle.fixes ?? []).filter(({ cell }) => isElsewhere(cell)), { cell: [row, column], letter }];
  puzzle.stale = true;
}

/** What stays of an entry when its place is found anew. @param {Word} word @returns {Word} */
export function unplaced({ id, word, read, box, note, repeats, clue, candidates, isOwn, ...game }) {
  const { hints, isTicked, tickedAt, verdict } = game;
  return {
    id,
    word,
    read,
    box,
    note,
    repeats,
    clue,
    candidates,
    isOwn,
    hints,
    isTicked,
    tickedAt,
    verdict,
    found: false,
  };
}

/** @param {Puzzle} puzzle @param {Word[]} words as the engine has split the typed text @param {Edit} edit */
export function addWords(puzzle, words, { id, kind }) {
  const known = new Set(puzzle.words.map(({ word }) => keyOf(word)));
  const added = words.map((word, at) => ({ ...newWord(word, `${id}.${at}`), isOwn: kind === "add" }));
  const fresh = added.filter(({ word }) => !known.has(keyOf(word)));
  puzzle.words.push(...fresh.map((word) => (word.isOpen ? word : unplaced(word))));
  puzzle.stale = true;
}

/** @type {Record<string, (word: Word, edit: any, puzzle: Puzzle) => void>} */
export const WORD_EDITS = {
  rename(word, { text }, puzzle) {
    const guesses = [...(word.word === word.clue ? [] : [word.word]), ...(word.candidates ?? [])];
    const candidates = word.clue ? guesses.filter((each) => each !== text) : undefined;
    const verdict = keyOf(text) === keyOf(word.word) ? word.verdict : undefined;
    puzzle.words[puzzle.words.indexOf(word)] = { ...unplaced(word), word: text, candidates, verdict, isOwn: true };
    puzzle.stale = true;
  },
  remove(word, _, puzzle) {
    puzzle.words = puzzle.words.filter((other) => other !== word);
    puzzle.removed = [...(puzzle.removed ?? []), keyOf(word.read ?? "")];
    puzzle.stale = true;
  },
  tick: (word, { isOn, cells }) => Object.assign(word, { isTicked: isOn, tickedAt: cells }),
  hint: (word, { level }) => Object.assign(word, { hints: level }),
  mark: (word, { isOn }) => Object.assign(word, { verdict: isOn }),
};

/** @type {Record<string, (puzzle: Puzzle, edit: any, page: Page) => void>} */
export const PUZZLE_EDITS = {
  letter: (puzzle, { cell, letter }) => setLetter(puzzle, cell, letter),
  playAgain: ({ words }) => words.forEach((word) => Object.assign(word, { isTicked: false, hints: HINTS.none })),
  showAll: ({ words }) => words.forEach((word) => Object.assign(word, { hints: HINTS.word })),
  dismissStray: (puzzle, { cells }) => (puzzle.dismissed = [...(puzzle.dismissed ?? []), String(cells)]),
  setAside: (puzzle, { isOn }) =>
    Object.assign(puzzle, { set_aside: isOn ? "by_hand" : undefined, copy_of: undefined }),
  title: (puzzle, { title }) => (puzzle.title = title || undefined),
  list: (puzzle) => (puzzle.isUnlisted = false),
  name: (puzzle, { name }) => (puzzle.name = name || undefined),
  removeGrid: (puzzle, _, page) => (page.puzzles = page.puzzles.filter((other) => other !== puzzle)),
};

/** @type {Record<string, (page: Page, edit: any) => void>} */
export const PAGE_EDITS = {
  dismiss: (page, { warning }) => (page.dismissed = [...(page.dismissed ?? []), warning]),
  list: (page, { warnings }) => (page.warnings = [...new Set([...page.warnings, ...warnings])]),
  box(page, { id, read }) {
    const fresh = read.puzzles.map((/** @type {Puzzle} */ own, /** @type {number} */ at) =>
      identified(own, `${id}.${at}`),
    );
    for (const puzzle of fresh) putInPlace(page, puzzle);
    const others = page.puzzles.length > fresh.length ? page : { warnings: [], frames: [] };
    page.warnings = [...new Set([...others.warnings, ...read.warnings])];
    page.frames = [...others.frames, ...read.frames];
    page.status = read.status;
  },
};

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

/** A grid that was boxed takes the place of those under it, and their edits. @param {Page} page @param {Puzzle} fresh */
function putInPlace(page, fresh) {
  const covered = page.puzzles.filter((old) => cellAt(fresh, middleOf(old)) || cellAt(old, middleOf(fresh)));
  const others = page.puzzles.filter((old) => !covered.includes(old));
  const place = covered.length ? page.puzzles.indexOf(covered[0]) : others.length;
  fresh.sheet = sheetAt(page, middleOf(fresh));
  for (const old of covered) inherit(fresh, old);
  page.puzzles = [...others.slice(0, place), fresh, ...others.slice(place)];
}

/** @param {Puzzle} fresh @param {Puzzle} old */
function inherit(fresh, old) {
  const { id, sheet, folio, name, set_aside, copy_of, removed = [], dismissed } = old;
  const hasList = fresh.words.length > 0;
  const earlier = new Map(old.words.map((word) => [keyOf(word.read ?? ""), word]));
  const listed = fresh.words.filter(({ word }) => !removed.includes(keyOf(word)));
  const kept = listed.map((word) => earlier.get(keyOf(word.word)) ?? word);
  const carried = old.words.filter((word) => (word.isOwn || !hasList) && !kept.includes(word));
  const words = [...kept, ...carried].map((word) => (word.isOpen ? word : unplaced(word)));
  fresh.title = old.title ?? fresh.title;
  Object.assign(fresh, { id, sheet, folio, name, set_aside, copy_of, removed, dismissed, words, stale: true });
  for (const { cell, letter } of old.fixes ?? []) {
    const moved = cellAt(fresh, centre(old, cell) ?? []);
    if (moved) setLetter(fresh, moved, letter);
  }
}
