// What can be taken away from a session. It is drawn from the same state as the screen.
import * as api from "./api.js";
import { withLiveWarnings } from "./game.js";

/** @type {Record<string, string>} */
const SUFFIXES = { "application/pdf": "pdf", "image/png": "png", "image/jpeg": "jpg" };

/** @param {Session} session @param {Blob} blob @param {string} ending */
function saveFile(session, blob, ending) {
  const name = `${session.file.name.replace(/\.[^.]*$/, "")}.${ending}`;
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Session} session */
const readPages = (session) => session.pages.filter((page) => page.status !== "error");

/** @param {Session} session @param {Page[]} pages */
const asRecords = (session, pages) => pages.map((page) => withLiveWarnings(session, page));

/** @param {Session} session @param {(puzzle: Puzzle, word: Word) => number} levelOf how much of each word to draw */
export async function marked(session, levelOf, show = "answers") {
  const shown = (/** @type {Puzzle} */ puzzle) => ({
    ...puzzle,
    words: puzzle.words.map((word) => ({ ...word, shown: levelOf(puzzle, word) })),
  });
  const records = asRecords(session, readPages(session)).map((page) => ({ ...page, puzzles: page.puzzles.map(shown) }));
  const blob = await api.draw(session, records, show);
  saveFile(session, blob, `${show === "grades" ? "graded" : "solved"}.${SUFFIXES[blob.type]}`);
}

/** @param {Session} session */
export const key = async (session) =>
  saveFile(session, await api.report("key", asRecords(session, readPages(session))), "key.pdf");

/** @param {Session} session */
export const findings = async (session) =>
  saveFile(session, await api.report("check", asRecords(session, readPages(session))), "findings.csv");

/** @param {Session} session */
export const scores = async (session) =>
  saveFile(session, await api.report("scores", asRecords(session, session.pages)), "scores.csv");

/** @param {Session} session @param {Puzzle} puzzle */
export function asText(session, { grid, tokens, words }) {
  const rows = tokens?.map((row) => row.join(" ")) ?? grid;
  const listed = words.filter((word) => word.word !== word.clue).map((word) => word.word);
  const lines = [`${grid.length} ${[...grid[0]].length}`, ...rows, "", listed.join(","), ""];
  saveFile(session, new Blob([lines.join("\n")], { type: "text/plain" }), "read.txt");
}
