// What can be taken away from a session. It is drawn from the same derived pages as the screen.
import * as api from "./api.js";
import { isFlat } from "./flat.js";
import { HINTS } from "./game.js";
import { saveFile } from "./sharing.js";
import { withLiveWarnings } from "./warnings.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @type {Record<string, string>} */
const SUFFIXES = { "application/pdf": "pdf", "image/png": "png", "image/jpeg": "jpg" };

/** @param {Editor} editor @param {string} ending */
const named = ({ session }, ending) => `${session.file.name.replace(/\.[^.]*$/, "")}.${ending}`;

/** With the letters that its found words have put right. @param {Puzzle} puzzle @returns {Puzzle} */
const mended = (puzzle) => ({ ...puzzle, ...puzzle.mended });

/** @param {Editor} editor */
export const recordsOf = ({ session, pages }) =>
  pages.map((page) => ({ ...withLiveWarnings(session, page), puzzles: page.puzzles.map(mended) }));

/** @param {Editor} editor */
const readRecords = (editor) => recordsOf(editor).filter((page) => page.status !== "error");

/** Whether the engine can mark this file. The site's cannot protect a PDF. @param {Editor} editor */
export const canMark = ({ session }) => !api.isSite || !session.password;

/** @param {Editor} editor @param {(word: Word) => number} levelOf how much of each word to draw */
export async function marked(editor, levelOf = () => HINTS.word, show = "answers") {
  const shown = (/** @type {Puzzle} */ puzzle) => ({
    ...puzzle,
    words: puzzle.words.map((word) => ({ ...word, shown: levelOf(word) })),
  });
  const records = readRecords(editor).map((page) => ({ ...page, puzzles: page.puzzles.map(shown) }));
  const blob = await api.draw(editor.session, { records, show, flat: isFlat() });
  saveFile(blob, named(editor, `${show === "grades" ? "graded" : "solved"}.${SUFFIXES[blob.type]}`));
}

/** The sheet in view, with nothing of the others. @param {Editor} editor */
export async function onePupil(editor) {
  const { session, page, puzzle } = editor;
  const fields = { records: [withLiveWarnings(session, page)], show: "grades", format: "pdf", sheet: puzzle?.sheet };
  const name = puzzle?.name ? `${puzzle.name}.graded.pdf` : named(editor, `p${page.page}.graded.pdf`);
  saveFile(await api.draw(session, { ...fields, flat: isFlat() }), name);
}

/** @param {Editor} editor @param {"key" | "check"} route @param {string} ending */
export const report = async (editor, route, ending) =>
  saveFile(await api.report(route, readRecords(editor)), named(editor, ending));

/** A pupil of the class's list who has no sheet gets a row too. @param {Editor} editor @param {"scores" | "workbook"} route @param {string} ending */
export async function scores(editor, route, ending) {
  const records = recordsOf(editor);
  const last = records[records.length - 1];
  last.missing = [...new Set([...(last.missing ?? []), ...(editor.session.roster ?? [])])];
  saveFile(await api.report(route, records), named(editor, ending));
}

/** A clue with no sure answer has no word. @param {Editor} editor */
export function asText(editor) {
  const { grid, tokens, words, title } = mended(/** @type {Puzzle} */ (editor.puzzle));
  const rows = tokens?.map((row) => row.join(" ")) ?? grid;
  const listed = words.filter((word) => word.found || word.isOwn || !word.clue).map((word) => word.word);
  const lines = [
    `${grid.length} ${[...grid[0]].length}`,
    ...rows,
    ...(title ? [`# Title: ${title}`] : []),
    "",
    listed.join(),
    "",
  ];
  saveFile(new Blob([lines.join("\n")], { type: "text/plain" }), named(editor, "read.txt"));
}
