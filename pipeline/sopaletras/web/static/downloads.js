// What can be taken away from a session. It is drawn from the same derived pages as the screen.
import * as api from "./api.js";
import { HINTS } from "./game.js";
import { withLiveWarnings } from "./warnings.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @type {Record<string, string>} */
const SUFFIXES = { "application/pdf": "pdf", "image/png": "png", "image/jpeg": "jpg" };
const KEEP_MS = 60_000;

/** @param {Blob} blob @param {string} name */
export function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}

/** @param {Editor} editor @param {string} ending */
const named = ({ session }, ending) => `${session.file.name.replace(/\.[^.]*$/, "")}.${ending}`;

/** @param {Editor} editor */
export const recordsOf = ({ session, pages }) => pages.map((page) => withLiveWarnings(session, page));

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
  const blob = await api.draw(editor.session, { records, show });
  saveFile(blob, named(editor, `${show === "grades" ? "graded" : "solved"}.${SUFFIXES[blob.type]}`));
}

/** The sheet in view, with nothing of the others. @param {Editor} editor */
export async function onePupil(editor) {
  const { session, page, puzzle } = editor;
  const fields = { records: [withLiveWarnings(session, page)], show: "grades", format: "pdf", sheet: puzzle?.sheet };
  const name = puzzle?.name ? `${puzzle.name}.graded.pdf` : named(editor, `p${page.page}.graded.pdf`);
  saveFile(await api.draw(session, fields), name);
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

/** @param {Editor} editor */
export function asText(editor) {
  const { grid, tokens, words } = /** @type {Puzzle} */ (editor.puzzle);
  const rows = tokens?.map((row) => row.join(" ")) ?? grid;
  const listed = words.filter((word) => word.word !== word.clue).map((word) => word.word);
  const lines = [`${grid.length} ${[...grid[0]].length}`, ...rows, "", listed.join(","), ""];
  saveFile(new Blob([lines.join("\n")], { type: "text/plain" }), named(editor, "read.txt"));
}
