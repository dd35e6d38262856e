// Changes to a session. Each is shown and stored at once, can be undone, and is sent until the server takes it.
import * as api from "./api.js";
import { cellAt, centre } from "./cells.js";
import * as store from "./store.js";
import { text } from "./texts.js";

export const MAX_WORD = 1000; // characters
const MAX_UNDO = 50;
const RETRY_MS = 1500;
const POLL_MS = 100;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Editor {
  #isSending = false;
  isClosed = false;

  /** @param {Session} session @param {{onChange: () => void, onError: (cause: string, message: string) => void}} listeners */
  constructor(session, { onChange, onError }) {
    this.session = session;
    this.onChange = onChange;
    this.onError = onError;
  }

  get page() {
    return this.session.pages[this.session.pageAt];
  }

  /** @returns {Puzzle | undefined} */
  get puzzle() {
    return this.page.puzzles[this.session.puzzleAt];
  }

  /** What the session still waits for: pages to be read, and changes to be placed. */
  get pending() {
    const { pages } = this.session;
    return {
      pages: pages[0].total - pages.length,
      changes: pages.flatMap((page) => page.puzzles).filter((puzzle) => puzzle.stale).length,
    };
  }

  /** Whether nothing was pending any more before the session was closed. */
  async settled() {
    while (!this.isClosed && (this.pending.pages > 0 || this.pending.changes)) await pause(POLL_MS);
    return !this.isClosed;
  }

  /** The puzzle that has words is the one selected. @param {number} at */
  goTo(at) {
    this.session.pageAt = at;
    this.session.puzzleAt = Math.max(
      this.page.puzzles.findIndex((puzzle) => puzzle.words.length),
      0,
    );
    this.touch();
  }

  /** @param {(puzzle: Puzzle) => void} edit @param {boolean} needsPlacing */
  change(edit, needsPlacing = true) {
    this.#changePage((page) => {
      const puzzle = page.puzzles[this.session.puzzleAt];
      edit(puzzle);
      puzzle.stale ||= needsPlacing;
    });
  }

  /** @param {Cell} cell @param {string} letter */
  fix(cell, letter) {
    this.change((puzzle) => setLetter(puzzle, cell, letter));
  }

  /** A grid that was boxed takes the place of those under it. It has its own list, and their corrections. @param {Page} read */
  box(read) {
    this.#changePage((page) => {
      for (const fresh of read.puzzles) {
        const covered = page.puzzles.filter((old) => cellAt(fresh, middleOf(old)) || cellAt(old, middleOf(fresh)));
        const hasList = fresh.words.length > 0;
        for (const old of covered) {
          const carried = old.words.filter(
            (word) => (word.isOwn || !hasList) && !fresh.words.some((own) => own.word === word.word),
          );
          fresh.words.push(...carried.map(({ word, isOwn }) => ({ word, isOwn, found: false }))); // their cells were another grid's
          Object.assign(fresh, { sheet: old.sheet, folio: old.folio });
          Object.assign(fresh, { hints: old.hints, ticks: old.ticks, stale: fresh.stale || carried.length > 0 });
          for (const { cell, letter } of old.fixes ?? []) {
            const moved = cellAt(fresh, centre(old, cell) ?? []);
            if (moved) setLetter(fresh, moved, letter);
          }
        }
        page.puzzles = [...page.puzzles.filter((old) => !covered.includes(old)), fresh];
      }
      Object.assign(page, { warnings: read.warnings, frames: read.frames, status: read.status });
      this.session.puzzleAt = page.puzzles.length - 1;
    });
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const session = this.session;
    const page = this.session[way].pop();
    if (!page) return;
    session.pageAt = session.pages.findIndex((each) => each.page === page.page);
    session[way === "undo" ? "redo" : "undo"].push(this.page);
    session.pages[session.pageAt] = { ...page, changed: Date.now() };
    session.puzzleAt = Math.max(Math.min(session.puzzleAt, page.puzzles.length - 1), 0);
    this.touch();
  }

  /** Show it, store it, and send what is unsent. */
  touch() {
    this.onChange();
    this.save();
    this.#send();
  }

  save() {
    if (!this.isClosed) store.save(this.session).catch(() => this.onError("store", text("notKept")));
  }

  /** The page is replaced and never edited, so that a reply about the old one is plainly out of date. @param {(page: Page) => void} edit */
  #changePage(edit) {
    const session = this.session;
    const page = structuredClone(this.page);
    edit(page);
    session.undo = [...session.undo.slice(1 - MAX_UNDO), this.page];
    session.redo = [];
    session.pages[session.pageAt] = { ...page, changed: Date.now() };
    this.onError("action", "");
    this.touch();
  }

  async #send() {
    const stalePage = this.session.pages.find((page) => page.puzzles.some((puzzle) => puzzle.stale));
    const puzzle =
      stalePage?.puzzles.find((each) => each.stale) ??
      this.page.puzzles.find((each) => !each.offers && !each.words.length);
    if (!puzzle || this.#isSending || this.isClosed) return;
    this.#isSending = true;
    try {
      await (stalePage ? place(puzzle) : offer(puzzle));
      if (stalePage) stalePage.changed = (stalePage.changed ?? 0) + 1;
      this.onError("server", "");
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (error instanceof api.Offline) {
        this.onError("server", `${message} ${text("kept")}`);
        await pause(RETRY_MS);
      } else {
        // What the server refuses is dropped, or it would spoil every later request.
        Object.assign(puzzle, {
          stale: false,
          add: "",
          offers: [],
          words: puzzle.words.filter((word) => word.colour && word.word.length <= MAX_WORD),
        });
        this.onError("action", message);
      }
    }
    this.#isSending = false;
    this.touch();
  }
}

/** @param {Puzzle} puzzle */
function middleOf(puzzle) {
  const points = (puzzle.centres ?? []).flat().filter((point) => point !== null);
  return points[points.length >> 1] ?? [];
}

/** @param {Puzzle} puzzle @param {Cell} cell @param {string} typed */
function setLetter(puzzle, [row, column], typed) {
  const letter = [...typed].map((each) => (each === "ß" ? "ẞ" : each.toUpperCase())).join("");
  const tokens = puzzle.tokens ?? puzzle.grid.map((letters) => [...letters]);
  tokens[row - 1][column - 1] = letter;
  const isElsewhere = (/** @type {unknown[]} */ cell) => cell[0] !== row || cell[1] !== column;
  Object.assign(puzzle, {
    grid: tokens.map((own) => own.map((token) => [...token][0]).join("")),
    tokens: tokens.flat().some((token) => [...token].length > 1) ? tokens : undefined,
    unsure: puzzle.unsure.filter(isElsewhere),
    doubts: puzzle.doubts.filter(isElsewhere),
    fixes: [...(puzzle.fixes ?? []).filter(({ cell }) => isElsewhere(cell)), { cell: [row, column], letter }],
    stale: true,
  });
}

/** A clue with no sure answer stays as it is until the user picks one. @param {Puzzle} puzzle */
async function place(puzzle) {
  const { grid, tokens, centres, unsure, doubts, add, pen } = puzzle;
  const isOpen = (/** @type {Word} */ word) => Boolean(word.clue && word.colour && !word.found);
  const placed = await api.place({
    grid,
    tokens,
    centres,
    unsure,
    doubts,
    add,
    pen,
    words: puzzle.words.filter((word) => !isOpen(word)).map(({ word }) => word),
  });
  const verdicts = new Map(puzzle.verdicts);
  for (const word of placed.words) {
    const old = puzzle.words.find((each) => each.word === word.word);
    const {
      box,
      note = word.note,
      repeats = 0,
      clue = word.clue,
      candidates = word.candidates,
      isOwn = !old,
    } = old ?? {};
    Object.assign(word, { box, note, repeats, clue, candidates, isOwn });
    if (word.found && verdicts.has(word.word))
      Object.assign(word, { marked: verdicts.get(word.word), mark_doubtful: false });
  }
  puzzle.words.forEach((word, at) => isOpen(word) && placed.words.splice(at, 0, word));
  Object.assign(puzzle, { filled: [] }, placed, { add: "", stale: false });
}

/** @param {Puzzle} puzzle */
async function offer(puzzle) {
  puzzle.offers = (await api.place({ grid: puzzle.grid, discover: true })).words.map((word) => word.word);
}
