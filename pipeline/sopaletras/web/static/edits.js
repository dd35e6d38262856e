// What each kind of edit does. It changes the copy that `derive` has made, and never a reading's own arrays.
import { HINTS, isTicked } from "./game.js";

/** What makes two entries one: their letters and digits, whatever the case. @param {string} word */
export const keyOf = (word) => word.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What tells one exercise from another. @param {{words: Word[]}} puzzle */
export const listOf = ({ words }) => String(words.map(({ word }) => keyOf(word)).sort());

/** What a class's sheets share if a change to one's list is for all. Those with no list must have one grid. @param {Puzzle} puzzle */
export const exerciseOf = (puzzle) => listOf(puzzle) || String(puzzle.grid);

/** Whether they are one entry, which two grids of a page were given. @param {Word} a @param {Word} b */
export const areTwins = (a, b) =>
  a.id === b.id || (![a, b].some(({ box, clue }) => box || clue) && keyOf(a.word) === keyOf(b.word));

/** Ids that do not hang on the list's order. @param {Puzzle} puzzle @param {string} id */
export function entryIds({ words }, id) {
  const keys = words.map(({ word, clue }) => keyOf(clue ?? word));
  return keys.map((key, at) => `${id}.${key}.${keys.slice(0, at).filter((other) => other === key).length}`);
}

/** A copy, in which the puzzle and each of its words has an id. @param {Puzzle} puzzle @param {string} id @returns {Puzzle} */
export function identified(puzzle, id) {
  const words = puzzle.words.map((word, at) => newWord(word, word.id ?? `${id}.${at}`));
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
export function setLetter(puzzle, [row, column], typed) {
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

const KEPT = "id word read box note repeats clue candidates isOwn hints isTicked tickedAt verdict".split(" ");

/** What stays of an entry when its place is found anew. @param {Word} word @returns {any} */
export const kept = (word) =>
  Object.fromEntries(Object.entries(word).filter(([name, value]) => KEPT.includes(name) && value !== undefined));

/** @param {Word} word @returns {Word} */
export const unplaced = (word) => ({ ...kept(word), found: false });

/** @param {Puzzle} puzzle @param {Word[]} words as the engine has split the typed text @param {Edit} edit */
export function addWords(puzzle, words, { id, kind }) {
  const known = new Set(puzzle.words.map(({ word }) => keyOf(word)));
  const added = words.map((word, at) => ({ ...newWord(word, `${id}.${at}`), isOwn: kind === "add" }));
  const fresh = added.filter(({ word }) => !known.has(keyOf(word)));
  puzzle.words.push(...fresh.map((word) => (word.isOpen ? word : unplaced(word))));
  puzzle.stale = true;
}

/** These two also reach a word's twins, and end the warning about its print. */
export const ENTRY_EDITS = ["rename", "remove"];

/** @type {Record<string, (word: Word, edit: any, puzzle: Puzzle) => void>} */
export const WORD_EDITS = {
  rename(word, { text }, puzzle) {
    const guesses = [...(word.word === word.clue ? [] : [word.word]), ...(word.candidates ?? [])];
    const candidates = word.clue ? guesses.filter((each) => each !== text) : undefined;
    const verdict = keyOf(text) === keyOf(word.word) ? word.verdict : undefined;
    const changes = { word: text, candidates, verdict, repeats: undefined, isOwn: true };
    puzzle.words[puzzle.words.indexOf(word)] = { ...unplaced(word), ...changes };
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
  showAll: ({ words }) => words.forEach((word) => isTicked(word) || Object.assign(word, { hints: HINTS.word })),
  dismissStray: (puzzle, { cells }) => (puzzle.dismissed = [...(puzzle.dismissed ?? []), String(cells)]),
  setAside: (puzzle, { isOn }) =>
    Object.assign(puzzle, { set_aside: isOn ? "by_hand" : undefined, copy_of: undefined }),
  title: (puzzle, { title }) => (puzzle.title = title || undefined),
  list: (puzzle) => (puzzle.isUnlisted = false),
  name: (puzzle, { name }) => (puzzle.name = name || undefined),
  addFile: (puzzle, { name }) => (puzzle.name = name ?? puzzle.name),
  removeGrid(puzzle, _, page) {
    page.puzzles = page.puzzles.filter((other) => other !== puzzle);
    page.gone = [...(page.gone ?? []), puzzle];
  },
};

/** @type {Record<string, (page: Page, edit: any) => void>} */
export const PAGE_EDITS = {
  dismiss: (page, { warning }) => (page.dismissed = [...(page.dismissed ?? []), warning]),
  list: (page, { warnings }) => (page.warnings = [...new Set([...page.warnings, ...warnings])]),
};
