// What the user can put right in a puzzle. A change to a class's list reaches every sheet of that exercise.
import * as api from "./api.js";
import { letterAt } from "./cells.js";
import { ask, isSureToDelete } from "./dom.js";
import { exerciseOf, keyOf } from "./edits.js";
import { text } from "./texts.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** Gives a way to change the list that is in view now. @param {Editor} editor @param {Word} [word] */
function changing(editor, word) {
  const [targets, { puzzle, session }] = [editor.here(word), editor];
  const inClass = puzzle && session.isGrading && { exercise: exerciseOf(puzzle), entry: word && keyOf(word.word) };
  return (/** @type {string} */ kind, details = {}) => editor.edit(kind, targets, { ...details, ...inClass });
}

/** @param {Editor} editor @param {string} typed */
export const addWords = (editor, typed) => changing(editor)("add", { typed });

/** @param {Editor} editor @param {Word} word */
export async function removeWord(editor, word) {
  const change = changing(editor, word);
  if (!editor.session.isGrading || (await isSureToDelete(text("removeForAll", word)))) change("remove");
}

/** It keeps its place in the printed list, and its clue. @param {Editor} editor @param {Word} word */
export async function editWord(editor, word) {
  const change = changing(editor, word);
  const guess = word.word === word.clue ? [] : [word.word];
  const choices = word.clue ? [...(word.found ? [] : guess), ...(word.candidates ?? [])] : [];
  const typed = await ask(word.clue ?? text("word"), guess.join(), { choices });
  if (typed) change("rename", { text: typed });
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
  const change = changing(editor);
  const title = await ask(text("title"), editor.puzzle?.title ?? "", { pattern: ".*", required: false });
  if (title !== null) change("title", { title });
}

/** Whether the puzzle in view is a picture's, and has no list yet. @param {Editor} editor */
export const lacksList = ({ page, puzzle }) => Boolean(page.unit && puzzle && !puzzle.words.length);

/** Take the words of the puzzle in view from a photo of its list. @param {Editor} editor @param {File} file */
export async function addList(editor, file) {
  const change = changing(editor);
  const { words, warnings } = await api.list(file, /** @type {Puzzle} */ (editor.puzzle));
  change("list", { typed: words.join("\n"), warnings });
}
