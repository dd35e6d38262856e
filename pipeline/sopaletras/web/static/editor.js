// Changes to a session. Each is shown and stored at once, can be undone, and is sent until the server takes it.
import * as api from "./api.js";
import { cellAt, centre } from "./cells.js";
import * as store from "./store.js";
import { text } from "./texts.js";

const MAX_UNDO = 50;
const RETRY_MS = 1500;

export class Editor {
  #isSending = false;

  /** @param {Session} session @param {{onChange: () => void, onError: (message: string) => void}} listeners */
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

  /** The puzzle that has words is the one selected. @param {number} at */
  goTo(at) {
    this.session.pageAt = at;
    this.session.puzzleAt = Math.max(this.page.puzzles.findIndex((puzzle) => puzzle.words.length), 0);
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

  /** A grid that was boxed takes the place of those under it, with their words and corrections. @param {Page} read */
  box(read) {
    this.#changePage((page) => {
      for (const fresh of read.puzzles) {
        const covered = page.puzzles.filter((old) => cellAt(fresh, middleOf(old)) || cellAt(old, middleOf(fresh)));
        for (const old of covered) {
          if (old.words.length) Object.assign(fresh, { words: old.words, hints: old.hints, stale: true });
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
    const [session, page] = [this.session, this.session[way].pop()];
    if (!page) return;
    session.pageAt = session.pages.findIndex((each) => each.page === page.page);
    session[way === "undo" ? "redo" : "undo"].push(this.page);
    session.pages[session.pageAt] = page;
    session.puzzleAt = Math.max(Math.min(session.puzzleAt, page.puzzles.length - 1), 0);
    this.touch();
  }

  /** Show it, store it, and send what is unsent. */
  touch() {
    this.onChange();
    store.save(this.session).catch(() => this.onError(text("notKept")));
    this.#send();
  }

  /** The page is replaced and never edited, so that a reply about the old one is plainly out of date. @param {(page: Page) => void} edit */
  #changePage(edit) {
    const [session, page] = [this.session, structuredClone(this.page)];
    edit(page);
    session.undo = [...session.undo.slice(1 - MAX_UNDO), this.page];
    session.redo = [];
    session.pages[session.pageAt] = page;
    this.touch();
  }

  async #send() {
    const stale = this.session.pages.flatMap((page) => page.puzzles).find((puzzle) => puzzle.stale);
    const puzzle = stale ?? this.page.puzzles.find((each) => !each.offers && !each.words.length);
    if (!puzzle || this.#isSending) return;
    this.#isSending = true;
    try {
      await (stale ? place(puzzle) : offer(puzzle));
      this.onError("");
    } catch (error) {
      const isOffline = error instanceof api.Offline;
      this.onError(isOffline ? text("kept") : /** @type {Error} */ (error).message);
      if (isOffline) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      else Object.assign(puzzle, { stale: false, offers: [] });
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

/** @param {Puzzle} puzzle */
async function place(puzzle) {
  const { grid, tokens, centres, unsure, doubts, add, offers } = puzzle;
  const placed = await api.place({ grid, tokens, centres, unsure, doubts, add, words: puzzle.words.map((word) => word.word) });
  for (const word of placed.words) {
    const old = puzzle.words.find((each) => each.word === word.word);
    Object.assign(word, { box: old?.box, note: old?.note ?? word.note, repeats: old?.repeats ?? 0 });
  }
  Object.assign(puzzle, { filled: [] }, placed, { add: "", stale: false });
  if (offers) await offer(puzzle);
}

/** @param {Puzzle} puzzle */
async function offer(puzzle) {
  puzzle.offers = (await api.place({ grid: puzzle.grid, discover: true })).words.map((word) => word.word);
}
