// A session's log of edits. Each is shown and stored at once, and can be undone. The engine is asked until it answers.
import * as api from "./api.js";
import { Unavailable, pause } from "./failures.js";
import { progressOf } from "./game.js";
import { derive, offering } from "./state.js";
import * as store from "./store.js";
import { text } from "./texts.js";

const RETRY_MS = 1500;
const POLL_MS = 100;

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

export class Editor {
  #isAsking = false;
  isClosed = false;

  /** @param {Session} session @param {{onChange: () => void, onError: (cause: string, message: string) => void}} listeners */
  constructor(session, { onChange, onError }) {
    this.session = session;
    this.onChange = onChange;
    this.onError = onError;
    this.derived = derive(session);
  }

  get pages() {
    return this.derived.pages;
  }

  get page() {
    return this.pages[this.session.pageAt];
  }

  /** @returns {Puzzle | undefined} */
  get puzzle() {
    return this.page.puzzles[this.session.puzzleAt];
  }

  /** What the session still waits for: pages to be read, and changes to be placed. */
  get pending() {
    return { pages: this.pages[0].total - this.pages.length, changes: this.derived.questions.length };
  }

  /** Whether nothing was pending any more before the session was closed. */
  async settled() {
    while (!this.isClosed && (this.pending.pages > 0 || this.pending.changes)) await pause(POLL_MS);
    return !this.isClosed;
  }

  /** The puzzle that has words is the one selected. @param {number} at */
  goTo(at) {
    const listed = this.session.readings[at].puzzles.findIndex((puzzle) => puzzle.words.length);
    Object.assign(this.session, { pageAt: at, puzzleAt: Math.max(listed, 0) });
    this.touch();
  }

  /** The page and the puzzle in view, and perhaps one of its words. @param {Word} [word] @returns {Target[]} */
  here(word) {
    return [{ page: this.page.page, puzzle: this.puzzle?.id, word: word?.id }];
  }

  /** @param {string} kind @param {Target[]} at @param {object} details */
  edit(kind, at, details = {}) {
    this.session.edits = [...this.session.edits, { id: newId(), kind, at, ...details }];
    this.session.undone = [];
    this.onError("action", "");
    this.touch();
  }

  /** The page of the edit comes into view. @param {"undo" | "redo"} way */
  step(way) {
    const { session } = this;
    /** @type {("edits" | "undone")[]} */
    const [from, to] = way === "undo" ? ["edits", "undone"] : ["undone", "edits"];
    const edit = session[from].at(-1);
    if (!edit) return;
    session[from] = session[from].slice(0, -1);
    session[to] = [...session[to], edit];
    if (!edit.at.some(({ page }) => page === this.page.page))
      session.pageAt = this.pages.findIndex(({ page }) => page === edit.at[0].page);
    this.touch();
  }

  /** Show it, store it, and ask what is unanswered. */
  touch() {
    this.update();
    this.save();
  }

  update() {
    const { session } = this;
    this.derived = derive(session);
    if (!this.derived.questions.length) session.answers = this.derived.answers;
    session.puzzleAt = Math.max(Math.min(session.puzzleAt, this.page.puzzles.length - 1), 0);
    session.progress = progressOf(session, this.pages);
    this.onChange();
    this.#ask();
  }

  save() {
    if (this.isClosed) return;
    store.save(this.session).then(
      () => this.onError("store", ""),
      () => this.onError("store", text("notKept")),
    );
  }

  async #ask() {
    const { puzzle, session } = this;
    const question = this.derived.questions[0] ?? (puzzle && !puzzle.offers && offering(puzzle));
    if (!question) return this.onError("engine", "");
    if (this.#isAsking || this.isClosed) return;
    this.#isAsking = true;
    try {
      const { words, leftover, unsure, filled, strays, grid, tokens } = await api.place(question.request);
      const answer = { words, leftover, unsure, filled, strays, mended: { grid, tokens } };
      session.answers = { ...session.answers, [question.key]: answer };
    } catch (error) {
      await this.#recover(/** @type {Error} */ (error), question);
    }
    this.#isAsking = false;
    this.touch();
  }

  /** Typed text that the engine refuses is taken back. Any other change stays, and is sent again. @param {Error} error @param {Question} question */
  async #recover(error, question) {
    const { session } = this;
    if (error instanceof Unavailable || !question.request.add) {
      this.onError("engine", `${error.message} ${text("kept")}`);
      return pause(RETRY_MS);
    }
    session.edits = session.edits.filter(({ id }) => id !== question.key);
    this.onError("action", error.message);
  }
}
