// The lines over the picture, and the pager: how things stand, in words.
import { gameScore, needsChecking, pupilScore, withLiveWarnings } from "./game.js";
import { $, showChoices } from "./panel.js";
import { text, warningText } from "./texts.js";

/** @param {Session} session @param {Page} page @param {Mode} mode */
export function statusOf(session, page, mode) {
  const words = page.puzzles.flatMap((puzzle) => puzzle.words);
  if (!words.length) return page.puzzles.length ? text("noWords") : "";
  if (mode === "grading") return text("pupilScore", pupilScore(page));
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
  return [text(page.solutions ? "solutions" : page.unit === "px" ? "noPuzzleInPhoto" : "noPuzzle")];
}

/** @param {Session} session */
export function showPager(session) {
  const { pages, pageAt } = session;
  const total = pages[0].total;
  const doubtful = pages.filter((page) => needsChecking(session, page)).length;
  const label = (/** @type {Page} */ page) => {
    const { marked, total: words } = pupilScore(page);
    return (
      text("pageOf", { number: page.page, total }) +
      (session.isGrading && words ? ` (${marked}/${words})` : "") +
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
