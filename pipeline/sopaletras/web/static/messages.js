// The lines over the picture, and the pager: how things stand, in words.
import { whyUngraded } from "./classroom.js";
import { $, showChoices } from "./dom.js";
import { gameScore, isTicked, pupilScore, sheetsOf } from "./game.js";
import { text, warningText } from "./texts.js";
import { needsChecking, withLiveWarnings } from "./warnings.js";

/** @param {Session} session @param {Page} page @param {Mode} mode */
export function statusOf(session, page, mode) {
  const words = page.puzzles.flatMap((puzzle) => puzzle.words);
  if (!words.length) return page.puzzles.length ? text("noWords") : "";
  if (mode === "grading") return scoresOf(page);
  if (mode === "playing") return text(gameScore(words).isOver ? "gameOver" : "gameScore", gameScore(words));
  const total = words.length;
  if (session.onlyLeft) return text("leftCount", { left: words.filter((word) => !isTicked(word)).length, total });
  const count = text("count", { name: session.name, found: words.filter((word) => word.found).length, total });
  const bends = words.some((word) => word.bent) && !page.warnings.includes("bending_inferred");
  return bends ? `${count} ${text("bending_inferred")}` : count;
}

/** Each pupil's score, and why any other sheet has none. @param {Page} page */
function scoresOf(page) {
  const lines = sheetsOf(page).map((own) => {
    const score = pupilScore(own.puzzles);
    const name = own.puzzles[0]?.name ?? (own.sheet && text("sheet", { number: own.sheet }));
    const line = score.total ? text("pupilScore", score) : whyUngraded(own);
    return name ? `${name}: ${line}` : line;
  });
  return lines.join(" ");
}

/** Its number on the page and, where the page has several sheets, its own sheet's. @param {Puzzle} puzzle @param {number} at */
export function puzzleName({ sheet, folio, title }, at) {
  const place = sheet && folio ? text("printedPage", { folio }) : text("puzzle", { number: at + 1 });
  return sheet && title ? `${place}: ${title}` : place;
}

/** @param {{pages: number, changes: number}} pending @param {boolean} isDownloading */
export function pendingOf({ pages, changes }, isDownloading) {
  const waits = pages > 0 ? text("pagesPending", { pages }) : changes && isDownloading ? text("changesPending") : "";
  return isDownloading ? (waits ? `${waits} ${text("downloadWaits")}` : text("working")) : waits;
}

/** A game hides the controls that a warning's advice names, so there it gives the cause alone. @param {Session} session @param {Page} page @param {Mode} mode */
export function warningsOf(session, page, mode) {
  const said = (/** @type {string} */ code) =>
    mode === "playing" ? warningText(code).replace(/\. .*/, ".") : warningText(code);
  return withLiveWarnings(session, page).warnings.map((code) => ({ code, message: said(code) }));
}

/** Why a page shows no puzzle, where no warning says so. @param {Page} page */
export function whyEmpty(page) {
  if (page.status === "error") return page.message ?? "";
  if (page.warnings.length || page.puzzles.length) return "";
  if (page.back) return text("back");
  return text(page.solutions ? "solutions" : page.unit === "px" ? "noPuzzleInPhoto" : "noPuzzle");
}

/** @param {Session} session @param {Page[]} pages */
export function showPager(session, pages) {
  const total = pages[0]?.total ?? 0;
  const doubts = pages.map((page) => needsChecking(session, page));
  const doubtful = doubts.filter(Boolean).length;
  const labels = pages.map(({ page }, at) => text("pageOf", { number: page, total }) + (doubts[at] ? " ⚠" : ""));
  $("pager").hidden = total < 2;
  showChoices("page", labels, session.pageAt);
  $("previous").disabled = !session.pageAt;
  $("next").disabled = session.pageAt === pages.length - 1;
  $("to-check").hidden = !doubtful;
  $("to-check").textContent = text("toCheck", { count: doubtful });
}
