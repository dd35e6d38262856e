// Which of a reading's warnings still hold, after the user's edits.

const OF_MARKS = ["mark_doubtful", "other_grid"];

/** Whether each warning's cause is still there. One that is not named here stands until it is dismissed. @param {Page} page @returns {Record<string, boolean>} */
function causes({ puzzles }) {
  const words = puzzles.flatMap((puzzle) => puzzle.words);
  const isUnchanged = !words.some((word) => word.isOwn);
  return {
    mark_doubtful: words.some((word) => word.mark_doubtful),
    clue_doubtful: words.some((word) => word.clue && !word.found),
    guesses: words.some((word) => word.suggestion),
    fewer_than_asked: puzzles.some((puzzle) => puzzle.words.length < (puzzle.asked ?? 0)),
    hard_to_read: puzzles.some((puzzle) => puzzle.unsure.length || !puzzle.fixes),
    list_doubtful: isUnchanged && !puzzles.some((puzzle) => puzzle.removed?.length),
    list_unread: isUnchanged,
    list_illegible: isUnchanged,
    list_cut_off: isUnchanged,
    clues_unanswered: isUnchanged,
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
  const frames = page.frames.filter(({ warning }) => isLive(warning));
  return { ...page, ...verdict(page.puzzles, page, page.warnings.filter(isLive)), frames, sheets };
}

/** @param {Session} session @param {Page} page */
export const needsChecking = (session, page) =>
  page.status === "error" ||
  withLiveWarnings(session, page).warnings.length > 0 ||
  page.puzzles.some(({ words }) => !words.length || words.some((word) => !word.found));
