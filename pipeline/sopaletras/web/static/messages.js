// The lines over the picture, and the pager: how things stand, in words.
import { gameScore, needsChecking, pupilScores, withLiveWarnings } from "./game.js";
import { $, showChoices } from "./panel.js";
import { text, warningText } from "./texts.js";

/** @param {Session} session @param {Page} page @param {Mode} mode */
export function statusOf(session, page, mode) {
  const words = page.puzzles.flatMap((puzzle) => puzzle.words);
  if (!words.length) return page.puzzles.length ? text("noWords") : "";
  if (mode === "grading") return scoresOf(page);
  if (mode === "playing") return text(gameScore(page).isOver ? "gameOver" : "gameScore", gameScore(page));
  if (session.onlyLeft)
    return text("leftCount", { left: words.filter((word) => !word.marked).length, total: words.length });
  const count = text("count", {
    name: session.file.name,
    found: words.filter((word) => word.found).length,
    total: words.length,
  });
  return words.some((word) => word.bent) && !page.warnings.includes("bending_inferred")
    ? `${count} ${text("bending_inferred")}`
    : count;
}

/** Each pupil's score, and why any other sheet has none. @param {Page} page */
function scoresOf(page) {
  const named = (/** @type {{sheet?: number}} */ { sheet }, /** @type {string} */ line) =>
    sheet ? `${text("sheet", { number: sheet })}: ${line}` : line;
  const scores = pupilScores(page).map((score) => named(score, text("pupilScore", score)));
  const others = page.puzzles.flatMap((puzzle) =>
    puzzle.set_aside ? [named(puzzle, text(puzzle.set_aside, { original: puzzle.copy_of }))] : [],
  );
  return [...scores, ...others].join(" ");
}

/** Its number on the page and, where the page has several sheets, its own sheet's. @param {Puzzle} puzzle @param {number} at */
export function puzzleName({ sheet, folio, title }, at) {
  const place = sheet && folio ? text("printedPage", { folio }) : text("puzzle", { number: at + 1 });
  return sheet && title ? `${place}: ${title}` : place;
}

/** @param {{pages: number, changes: number}} pending @param {boolean} isDownloading */
export function pendingOf({ pages, changes }, isDownloading) {
  const waits = pages > 0 ? text("pagesPending", { pages }) : changes && isDownloading ? text("changesPending") : "";
  return waits && isDownloading ? `${waits} ${text("downloadWaits")}` : waits;
}

/** @param {Session} session @param {Page} page */
export function warningsOf(session, page) {
  const warnings = withLiveWarnings(session, page).warnings.map(warningText);
  if (page.status === "error") return [page.message ?? ""];
  if (warnings.length || page.puzzles.length) return warnings;
  if (page.back) return [text("back")];
  return [text(page.solutions ? "solutions" : page.unit === "px" ? "noPuzzleInPhoto" : "noPuzzle")];
}

/** @param {Session} session */
export function showPager(session) {
  const { pages, pageAt } = session;
  const total = pages[0].total;
  const doubtful = pages.filter((page) => needsChecking(session, page)).length;
  const label = (/** @type {Page} */ page) => {
    const scores = pupilScores(page).map(({ marked, total: words }) => `${marked}/${words}`);
    return (
      text("pageOf", { number: page.page, total }) +
      (session.isGrading && scores.length ? ` (${scores.join(", ")})` : "") +
      (needsChecking(session, page) ? " ⚠" : "")
    );
  };
  $("pager").hidden = total < 2;
  showChoices("page", pages.map(label), pageAt);
  $("previous").disabled = !pageAt;
  $("next").disabled = pageAt === pages.length - 1;
  $("to-check").disabled = !doubtful;
  $("to-check").textContent = text("toCheck", { count: doubtful });
}
