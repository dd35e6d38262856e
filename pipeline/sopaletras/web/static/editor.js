// A session's log of edits. Each is shown and stored at once, and can be undone. The engine is asked until it answers.
import * as api from "./api.js";
import { RETRY_MS, Unavailable, pause } from "./failures.js";
import { progressOf } from "./game.js";
import { subjectOf, waitingIn } from "./layout.js";
import { derive, offering } from "./state.js";
import * as store from "./store.js";
import { text } from "./texts.js";

const POLL_MS = 100;
/** That of a class with no sheets. @type {any} */
const NO_PAGE = { id: "", total: 0, puzzles: [], warnings: [], frames: [] };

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

  get layout() {
    return this.derived.layout;
  }

  /** @returns {Page} */
  get page() {
    return this.pages[this.session.pageAt] ?? NO_PAGE;
  }

  /** @returns {Puzzle | undefined} */
  get puzzle() {
    return this.page.puzzles[this.session.puzzleAt];
  }

  /** What the session still waits for: pages to be read, and changes to be placed. */
  get pending() {
    const { session, layout, pages } = this;
    const changes = this.derived.questions.length;
    if (!session.isGrading) return { pages: pages[0].total - pages.length, changes };
    return { pages: waitingIn(session, layout).length, changes: changes || +(session.graded !== subjectOf(layout)) };
  }

  /** Whether nothing was pending any more before the session was closed. */
  async settled() {
    while (!this.isClosed && (this.pending.pages > 0 || this.pending.changes)) await pause(POLL_MS);
    return !this.isClosed;
  }

  /** The puzzle that has words is the one selected. @param {number} at */
  goTo(at) {
    const listed = derive(this.session).pages[at].puzzles.findIndex((puzzle) => puzzle.words.length);
    Object.assign(this.session, { pageAt: at, puzzleAt: Math.max(listed, 0) });
    this.touch();
  }

  /** The page and the puzzle in view, and perhaps one of its words. @param {Word} [word] @returns {Target[]} */
  here(word) {
    return [{ page: this.page.id, puzzle: this.puzzle?.id, word: word?.id }];
  }

  /** @param {string} kind @param {Target[]} at @param {object} details */
  edit(kind, at, details = {}) {
    this.session.edits = [...this.session.edits, { id: newId(), kind, at, ...details }];
    this.session.undone = [];
    this.onError("action", "");
    this.touch();
    if (this.isClosed) store.save(this.session).catch(() => {}); // it was under way when the user left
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
    const places = edit.at.map(({ page }) => this.pages.findIndex(({ id }) => id === String(page)));
    if (places[0] >= 0 && !places.includes(session.pageAt)) session.pageAt = places[0];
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
    if (session.isGrading) session.name = this.layout.name;
    session.pageAt = Math.max(Math.min(session.pageAt, this.pages.length - 1), 0);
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
