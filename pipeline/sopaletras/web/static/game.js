// What a session's state means: how much of each word shows, and how the player or the pupil is doing.
export const HINTS = { none: 0, letter: 1, direction: 2, word: 3 };
const MARK_WARNINGS = ["mark_doubtful", "other_grid"];

/** @param {Puzzle} puzzle @param {Word} word */
export const hintsOf = (puzzle, word) => new Map(puzzle.hints).get(word.word) ?? HINTS.none;

/** A game begins with the words that a pen has marked, or that an earlier release kept as revealed. @param {Puzzle} puzzle */
export const ticksOf = (puzzle) =>
  puzzle.ticks ??
  puzzle.words.filter((word) => word.marked || hintsOf(puzzle, word) === HINTS.word).map(({ word }) => word);

/** @param {Puzzle} puzzle @param {Word} word */
export const isTicked = (puzzle, word) => ticksOf(puzzle).includes(word.word);

/** @param {Puzzle} puzzle @param {Word} word */
export const isDone = (puzzle, word) => isTicked(puzzle, word) || hintsOf(puzzle, word) === HINTS.word;

/** @param {Session} session @param {Mode} mode @param {Puzzle} puzzle @param {Word} word */
export function levelOf(session, mode, puzzle, word) {
  if (mode === "playing") return isTicked(puzzle, word) ? HINTS.word : hintsOf(puzzle, word);
  return mode === "solving" && session.onlyLeft && word.marked ? HINTS.none : HINTS.word;
}

/** The word that has these two cells for its ends, at either of its places. @param {Puzzle} puzzle @param {(Cell | null)[]} ends */
export function wordBetween(puzzle, ends) {
  const name = (/** @type {(Cell | null)[]} */ cells) =>
    [cells[0], cells[cells.length - 1]].map(String).sort().join(" ");
  return puzzle.words.find(
    (word) => word.found && [word, ...(word.others ?? [])].some(({ cells = [] }) => name(cells) === name(ends)),
  );
}

/** @param {Page} page */
export function gameScore(page) {
  const words = page.puzzles.flatMap((puzzle) =>
    puzzle.words.filter((word) => word.found).map((word) => ({ puzzle, word })),
  );
  const count = (/** @type {typeof isDone} */ test) => words.filter(({ puzzle, word }) => test(puzzle, word)).length;
  return { found: count(isTicked), total: words.length, isOver: words.length > 0 && count(isDone) === words.length };
}

/** A score for each sheet of the page that is a pupil's. @param {Page} page */
export function pupilScores(page) {
  const graded = page.puzzles.filter((puzzle) => !puzzle.set_aside);
  return [...new Set(graded.map((puzzle) => puzzle.sheet))]
    .map((sheet) => {
      const own = graded.filter((puzzle) => puzzle.sheet === sheet);
      const words = own.flatMap((puzzle) => puzzle.words).filter((word) => word.marked !== undefined);
      const strays = own.flatMap((puzzle) => puzzle.strays ?? []).length;
      return { sheet, marked: words.filter((word) => word.marked).length, total: words.length, strays };
    })
    .filter(({ total }) => total);
}

/** @param {Puzzle[]} puzzles @param {{status: string, message?: string | null}} read @param {string[]} warnings */
function verdict(puzzles, read, warnings) {
  const words = puzzles.flatMap((puzzle) => puzzle.words);
  const complete = words.every((word) => word.found) ? "solved" : "partial";
  const status = words.length && read.status !== "error" ? complete : read.status;
  return { status, warnings, message: status === "solved" && !warnings.length ? null : (read.message ?? null) };
}

/** The page, with only the warnings that are still true and that bear on what is shown. @param {Session} session @param {Page} page @returns {Page} */
export function withLiveWarnings(session, page) {
  const words = page.puzzles.flatMap((puzzle) => puzzle.words);
  /** @type {Record<string, boolean>} */
  const stands = {
    mark_doubtful: words.some((word) => word.mark_doubtful),
    clue_doubtful: words.some((word) => word.clue && !word.found),
    guesses: words.some((word) => word.suggestion),
    fewer_than_asked: page.puzzles.some((puzzle) => puzzle.words.length < (puzzle.asked ?? 0)),
  };
  const isLive = (/** @type {string} */ code) =>
    (stands[code] ?? true) && (session.isGrading || session.onlyLeft || !MARK_WARNINGS.includes(code));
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
