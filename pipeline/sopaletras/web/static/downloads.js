// What can be taken away from a session. It is drawn from the same derived pages as the screen.
import * as api from "./api.js";
import { expectedPupils } from "./classroom.js";
import { isFlat } from "./flat.js";
import { HINTS } from "./game.js";
import { saveFile } from "./sharing.js";
import { sourceOf } from "./store.js";
import { withLiveWarnings } from "./warnings.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @type {Record<string, string>} */
const SUFFIXES = { "application/pdf": "pdf", "image/png": "png", "image/jpeg": "jpg" };

/** @param {Editor} editor @param {string} ending */
const named = ({ session }, ending) => `${session.file?.name.replace(/\.[^.]*$/, "") ?? session.name}.${ending}`;

/** With the letters that its found words have put right. @param {Puzzle} puzzle @returns {Puzzle} */
const mended = (puzzle) => ({ ...puzzle, ...puzzle.mended });

/** @param {Editor} editor */
export const recordsOf = ({ session, pages }) =>
  pages.map((page) => ({ ...withLiveWarnings(session, page), puzzles: page.puzzles.map(mended), gone: undefined }));

/** A pupil of the class's list who has no sheet is named too. @param {Editor} editor @param {Page[]} records */
function withPupils(editor, records) {
  const missing = editor.session.isGrading ? expectedPupils(editor) : [];
  return records.map((page, at) => ({ ...page, missing: at === records.length - 1 ? missing : [] }));
}

/** @param {Editor} editor */
const readRecords = (editor) => recordsOf(editor).filter((page) => page.status !== "error");

/** The file that its pages are numbered in. A class's files are bound into one. @param {Editor} editor */
async function wholeSource({ session, pages }) {
  const firsts = pages.filter(({ part }, at) => !at || part !== pages[at - 1].part);
  const sources = await Promise.all(firsts.map((page) => sourceOf(session, page)));
  const files = sources.map(({ file }) => file);
  return files.length > 1 ? { file: await api.bind(files, session.name) } : sources[0];
}

/** Whether the engine can mark this file. The site's cannot protect a PDF. @param {Editor} editor */
export const canMark = ({ session }) => !api.isSite || !session.password;

/** @param {Editor} editor @param {(word: Word) => number} levelOf how much of each word to draw */
export async function marked(editor, levelOf = () => HINTS.word, show = "answers") {
  const shown = (/** @type {Puzzle} */ puzzle) => ({
    ...puzzle,
    words: puzzle.words.map((word) => ({ ...word, shown: levelOf(word) })),
  });
  const records = readRecords(editor).map((page) => ({ ...page, puzzles: page.puzzles.map(shown) }));
  const blob = await api.draw(await wholeSource(editor), {
    records: withPupils(editor, records),
    show,
    flat: isFlat(),
  });
  saveFile(blob, named(editor, `${show === "grades" ? "graded" : "solved"}.${SUFFIXES[blob.type]}`));
}

/** The sheet in view, with nothing of the others. @param {Editor} editor */
export async function onePupil(editor) {
  const { session, page, puzzle } = editor;
  const records = [{ ...withLiveWarnings(session, page), page: page.number }];
  const fields = { records, show: "grades", format: "pdf", sheet: puzzle?.sheet };
  const name = puzzle?.name ? `${puzzle.name}.graded.pdf` : named(editor, `p${page.page}.graded.pdf`);
  saveFile(await api.draw(await sourceOf(session, page), { ...fields, flat: isFlat() }), name);
}

/** @param {Editor} editor @param {"key" | "check"} route @param {string} ending */
export const report = async (editor, route, ending) =>
  saveFile(await api.report(route, readRecords(editor)), named(editor, ending));

/** @param {Editor} editor @param {"scores" | "workbook"} route @param {string} ending */
export const scores = async (editor, route, ending) =>
  saveFile(await api.report(route, withPupils(editor, recordsOf(editor))), named(editor, ending));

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
