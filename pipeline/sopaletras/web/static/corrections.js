// What the user can put right: a pupil's mark, an entry and a cell.
import { letterAt } from "./cells.js";
import { ask } from "./panel.js";
import { text } from "./texts.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @param {Editor} editor @param {Word} word */
export function correctMark(editor, { word, marked }) {
  editor.change((puzzle) => {
    puzzle.verdicts = [...new Map(puzzle.verdicts).set(word, !marked)];
    puzzle.words = puzzle.words.map((each) =>
      each.word === word ? { ...each, marked: !marked, mark_doubtful: false } : each,
    );
  }, false);
}

/** It keeps its place in the printed list, and its clue. @param {Editor} editor @param {Word} word */
export async function editWord(editor, { word, box, note, clue, candidates = [], found }) {
  const guess = word === clue ? [] : [word];
  const choices = clue ? [...(found ? [] : guess), ...candidates] : [];
  const typed = await ask(clue ?? text("word"), guess.join(), { choices });
  const others = clue ? [...guess, ...candidates].filter((each) => each !== typed) : undefined;
  if (typed)
    editor.change(
      (puzzle) =>
        (puzzle.words = puzzle.words.map((each) =>
          each.word === word ? { word: typed, found: false, box, note, clue, candidates: others, isOwn: true } : each,
        )),
    );
}

/** @param {Editor} editor @param {Cell} cell */
export async function fixCell(editor, [row, column]) {
  const old = letterAt(/** @type {Puzzle} */ (editor.puzzle), [row, column]);
  const typed = await ask(text("cellLetter", { row, column }), old, { pattern: "[\\p{L}\\p{N}]{1,4}|\\?|\\*" });
  if (typed) editor.fix([row, column], typed);
}
