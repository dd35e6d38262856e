// What the user can put right in a puzzle. A change to a class's list reaches every sheet of that exercise.
import * as api from "./api.js";
import { letterAt } from "./cells.js";
import { ask } from "./dom.js";
import { keyOf, listOf } from "./edits.js";
import { text } from "./texts.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** The puzzle in view or, in a class, all that have its list. Sheets with no list must have its grid. @param {Editor} editor @param {Word} [word] @returns {Target[]} */
function sameExercise(editor, word) {
  const shown = editor.puzzle;
  if (!shown || !editor.session.isGrading) return editor.here(word);
  const exerciseOf = (/** @type {Puzzle} */ puzzle) => listOf(puzzle) || String(puzzle.grid);
  const entryIn = (/** @type {Puzzle} */ puzzle) =>
    puzzle === shown ? word : puzzle.words.find((own) => word && keyOf(own.word) === keyOf(word.word));
  return editor.pages.flatMap(({ page, puzzles }) =>
    puzzles
      .filter((puzzle) => exerciseOf(puzzle) === exerciseOf(shown))
      .map((puzzle) => ({ page, puzzle: puzzle.id, word: entryIn(puzzle)?.id })),
  );
}

/** @param {Editor} editor @param {string} typed */
export const addWords = (editor, typed) => editor.edit("add", sameExercise(editor), { typed });

/** @param {Editor} editor @param {Word} word */
export const removeWord = (editor, word) => editor.edit("remove", sameExercise(editor, word));

/** It keeps its place in the printed list, and its clue. @param {Editor} editor @param {Word} word */
export async function editWord(editor, word) {
  const targets = sameExercise(editor, word);
  const guess = word.word === word.clue ? [] : [word.word];
  const choices = word.clue ? [...(word.found ? [] : guess), ...(word.candidates ?? [])] : [];
  const typed = await ask(word.clue ?? text("word"), guess.join(), { choices });
  if (typed) editor.edit("rename", targets, { text: typed });
}

/** @param {Editor} editor @param {Cell} cell */
export async function fixCell(editor, cell) {
  const [[row, column], targets] = [cell, editor.here()];
  const old = letterAt(/** @type {Puzzle} */ (editor.puzzle), cell);
  const letter = await ask(text("cellLetter", { row, column }), old, { pattern: "[\\p{L}\\p{N}]{1,4}|\\?|\\*" });
  if (letter) editor.edit("letter", targets, { cell, letter });
}

/** @param {Editor} editor */
export async function editTitle(editor) {
  const targets = sameExercise(editor);
  const title = await ask(text("title"), editor.puzzle?.title ?? "", { pattern: ".*", required: false });
  if (title !== null) editor.edit("title", targets, { title });
}

/** Whether the puzzle in view is a picture's, and has no list yet. @param {Editor} editor */
export const lacksList = ({ page, puzzle }) => Boolean(page.unit && puzzle && !puzzle.words.length);

/** Take the words of the puzzle in view from a photo of its list. @param {Editor} editor @param {File} file */
export async function addList(editor, file) {
  const targets = sameExercise(editor);
  const { words, warnings } = await api.list(file, /** @type {Puzzle} */ (editor.puzzle));
  editor.edit("list", targets, { typed: words.join("\n"), warnings });
}
