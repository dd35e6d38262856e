// Which of a reading's warnings still hold, after the user's edits.
import { areOnePlace } from "./cells.js";

const OF_MARKS = ["mark_doubtful", "other_grid"];
const OF_ENTRIES = ["list_doubtful", "list_unread"];
const ILLEGIBLE = "???";

/** An entry's frame goes when that entry is edited. Those round other print go once as many words are added. @param {Page} page */
function liveFrames({ puzzles, frames, checked = [] }) {
  const words = puzzles.flatMap((puzzle) => puzzle.words);
  const open = frames.filter(
    ({ warning, box }) => !OF_ENTRIES.includes(warning) || !checked.some((own) => areOnePlace(own, box)),
  );
  const isOnEntry = (/** @type {Point[]} */ box) => words.some((word) => areOnePlace(word.box, box));
  const gaps = open.filter(
    ({ warning, box }) => warning === "list_unread" || (warning === "list_doubtful" && !isOnEntry(box)),
  );
  return words.filter(isAdded).length >= gaps.length ? open.filter((frame) => !gaps.includes(frame)) : open;
}

/** @param {Word} word */
const isAdded = ({ isOwn, box }) => isOwn && !box;

/** Whether each warning's cause is still there. One that is not named here stands until it is dismissed. @param {Page} page @returns {Record<string, boolean>} */
function causes(page) {
  const { puzzles } = page;
  const words = puzzles.flatMap((puzzle) => puzzle.words);
  const isFramed = (/** @type {Page["frames"]} */ frames, /** @type {string} */ code) =>
    frames.some(({ warning }) => warning === code);
  const stands = (/** @type {string} */ code, /** @type {boolean} */ unframed) =>
    isFramed(page.frames, code) ? isFramed(liveFrames(page), code) : unframed;
  return {
    mark_doubtful: words.some((word) => word.mark_doubtful),
    clue_doubtful: words.some((word) => word.clue && !word.found),
    guesses: words.some((word) => word.suggestion),
    fewer_than_asked: puzzles.some((puzzle) => puzzle.words.length < (puzzle.asked ?? 0)),
    hard_to_read: puzzles.some((puzzle) => puzzle.unsure.length || !puzzle.fixes),
    list_doubtful: stands("list_doubtful", true),
    list_unread: stands("list_unread", !words.some(isAdded)),
    list_illegible: !words.length || words.some(({ word }) => word === ILLEGIBLE),
    clues_unanswered: !words.some(isAdded),
    may_be_duplicate: puzzles.some((puzzle) => !puzzle.set_aside),
  };
}

/** @param {Puzzle[]} puzzles @param {{status: string, message?: string | null}} read @param {string[]} warnings */
function verdict(puzzles, read, warnings) {
  const words = puzzles.flatMap((puzzle) => puzzle.words);
  const complete = words.every((word) => word.found) ? "solved" : "partial";
  const hasLostItsGrid = !puzzles.length && read.status !== "error";
  const status = hasLostItsGrid ? "no_puzzle" : words.length && read.status !== "error" ? complete : read.status;
  return { status, warnings, message: status === "solved" && !warnings.length ? null : (read.message ?? null) };
}

/** The page, with only the warnings that are still true and that bear on what is shown. @param {Session} session @param {Page} page @returns {Page} */
export function withLiveWarnings(session, page) {
  const stands = causes(page);
  const showsMarks = session.isGrading || session.onlyLeft;
  const isLive = (/** @type {string} */ code) =>
    (stands[code] ?? true) && !page.dismissed?.includes(code) && (showsMarks || !OF_MARKS.includes(code));
  const sheets = page.sheets?.map((own) => {
    const puzzles = page.puzzles.filter((puzzle) => (puzzle.sheet ?? 1) === own.sheet);
    return { ...own, ...verdict(puzzles, own, (own.warnings ?? []).filter(isLive)) };
  });
  const frames = liveFrames(page).filter(({ warning }) => isLive(warning));
  return { ...page, ...verdict(page.puzzles, page, page.warnings.filter(isLive)), frames, sheets };
}

/** @param {Session} session @param {Page} page */
export const needsChecking = (session, page) =>
  page.status === "error" ||
  withLiveWarnings(session, page).warnings.length > 0 ||
  page.puzzles.some(({ words }) => !words.length || words.some((word) => !word.found));
