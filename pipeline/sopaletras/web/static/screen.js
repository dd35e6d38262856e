// One session on the screen, and what each tap, drag and key does to it. All that must outlast a reload is in the session.
import * as api from "./api.js";
import { TEXT_CELL, cellAt, cellsOf, centre, centres, pitch, uprightTurn } from "./cells.js";
import { classStatus, showClass, targetsOf } from "./classroom.js";
import { addWords, editWord, fixCell, removeWord } from "./corrections.js";
import { $, showAlerts, showChoices } from "./dom.js";
import { Editor } from "./editor.js";
import { keyOf } from "./edits.js";
import { Flattener, setFlat } from "./flat.js";
import { Grader } from "./grader.js";
import { HINTS, hintsOf, isDone, isTicked, levelOf, sheetsOf, wordAlong } from "./game.js";
import { gradeMarks, puzzleMarks, shape, square, warningFrames } from "./marks.js";
import { pendingOf, puzzleName, showPager, statusOf, warningsOf, whyEmpty } from "./messages.js";
import { describeCell, nameOf, showOffers, showStrays, showUnsure, showWords } from "./panel.js";
import { showPicture } from "./picture.js";
import * as store from "./store.js";
import { text } from "./texts.js";
import { showControls } from "./visibility.js";
import { withLiveWarnings } from "./warnings.js";

const ZOOM_STEP = 1.5;
const SAVE_VIEW_MS = 150;
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Screen {
  /** @type {Cell | null} */
  #cursor = null;
  #framed = "";
  #pictured = "";
  /** Each cause has at most one message, which goes when that cause is over. @type {Map<string, string>} */
  #errors = new Map();
  #reply = ""; // to the player's last move
  #isBoxing = false;
  #boxesInReading = 0;
  #downloads = 0;
  #savingView = 0;
  #warningAt = 0;

  /** @param {Session} session @param {import("./viewport.js").Viewport} viewport @param {AbortSignal} closed */
  constructor(session, viewport, closed) {
    this.session = session;
    this.viewport = viewport;
    this.editor = new Editor(session, {
      onChange: () => this.render(),
      onError: (cause, message) => this.fail(message, cause),
    });
    this.grader = session.isGrading ? new Grader(this.editor, closed) : null;
    this.flattener = new Flattener(
      session,
      () => this.render(),
      (message) => this.fail(message),
    );
  }

  /** The page in view, with its places on the picture that is shown. */
  get #page() {
    return this.flattener.shown(this.editor.page);
  }

  /** @returns {Puzzle | undefined} */
  get #puzzle() {
    return this.#page.puzzles[this.session.puzzleAt];
  }

  /** @returns {Mode} */
  get mode() {
    if (this.session.isGrading) return this.session.isAtTable || !this.editor.pages.length ? "class" : "grading";
    return this.session.isPlaying && this.editor.puzzle?.words.some((word) => word.found) ? "playing" : "solving";
  }

  get #view() {
    return (this.session.view ??= { subject: "", selected: null });
  }

  /** An empty message ends that cause's error. @param {string} message */
  fail(message, cause = "action") {
    if (message) this.#errors.set(cause, message);
    else this.#errors.delete(cause);
    this.#showMessages();
  }

  /** How much of a word is on the screen. @param {Word} word */
  shown = (word) => {
    const { selected } = this.#view;
    const isOnPage = this.editor.page.puzzles.some(({ words }) => words.includes(word));
    const isSingledOut = selected !== null && this.mode !== "playing" && isOnPage;
    if (isSingledOut || this.mode === "grading") return word.id === selected && isOnPage ? HINTS.word : HINTS.none;
    return levelOf(this.session, this.mode, word);
  };

  render() {
    if (this.editor.isClosed) return;
    this.grader?.run();
    showControls(this.editor, this.mode, this.#isBoxing);
    if (this.mode === "class") showClass(this.editor, (sheet) => this.#openSheet(sheet));
    else this.#showPage(this.#page, this.#puzzle);
    this.#showMessages();
  }

  /** @param {Page} page @param {Puzzle} [puzzle] */
  #showPage(page, puzzle) {
    const { session, mode } = this;
    const isNew = this.#frame(page, puzzle);
    if (!puzzle?.words.some((word) => word.id === this.#view.selected)) this.#view.selected = null;
    $("marks").replaceChildren(
      ...page.puzzles.flatMap((each) => puzzleMarks(each, this.shown)),
      ...(mode === "grading" ? page.puzzles.filter((each) => !each.set_aside).flatMap(gradeMarks) : []),
      ...warningFrames(withLiveWarnings(session, page)),
    );
    $("pointer").replaceChildren(
      ...(puzzle && this.#cursor && centre(puzzle, this.#cursor) ? [square(puzzle, this.#cursor, "cursor")] : []),
    );
    showPager(session, this.editor.pages);
    if (puzzle) this.#showList(page, puzzle);
    if (isNew) $("scroller").scrollTop = this.#view.scroll ?? 0;
  }

  /** @param {import("./classroom.js").PupilSheet} sheet */
  #openSheet({ page, puzzles }) {
    const [pageAt, puzzleAt] = [this.editor.pages.indexOf(page), page.puzzles.indexOf(puzzles[0])];
    Object.assign(this.session, { pageAt, puzzleAt, isAtTable: false });
    this.editor.touch();
  }

  toggleSetAside() {
    const { page, puzzle } = this.editor;
    const sheet = puzzle && sheetsOf(page).find(({ puzzles }) => puzzles.includes(puzzle));
    if (sheet) this.editor.edit("setAside", targetsOf(sheet), { isOn: !puzzle.set_aside });
  }

  /** @param {Page} page @param {Puzzle} puzzle */
  #showList(page, puzzle) {
    const { session, mode, editor } = this;
    const showsTicks = mode === "playing" || Boolean(session.onlyLeft);
    showChoices("puzzle", page.puzzles.map(puzzleName), session.puzzleAt);
    const stateOf = (/** @type {Word} */ word) => ({
      mode,
      level: levelOf(session, mode, word),
      isDone: mode === "grading" ? Boolean(word.marked) : showsTicks && isTicked(word),
      isSelected: word.id === this.#view.selected,
    });
    const mark = (/** @type {Word} */ word) => editor.edit("mark", editor.here(word), { isOn: !word.marked });
    showWords(puzzle, stateOf, {
      onTap: (word) => this.#tapWord(word),
      onTick: (word) => (mode === "grading" ? mark(word) : this.#tick(word, { isOn: !isTicked(word) })),
      onEdit: (word) => editWord(editor, word),
      onRemove: (word) => removeWord(editor, word),
    });
    showOffers(
      (puzzle.offers ?? []).filter((offer) => !puzzle.words.some(({ word }) => keyOf(word) === keyOf(offer))),
      (words) => addWords(editor, words.join("\n")),
    );
    showUnsure(puzzle, (cell) => fixCell(editor, cell));
    showStrays(puzzle, (cells) => editor.edit("dismissStray", editor.here(), { cells }));
  }

  /** A new page or grid is fitted afresh, and one that is opened again is as it was left. @param {Page} page @param {Puzzle} [puzzle] */
  #frame(page, puzzle) {
    const cells = puzzle ? cellsOf(puzzle) : [];
    const subject = `${page.id} ${puzzle?.origin}${page.picture ? " flat" : ""}`;
    const pictured = page.picture ?? page.id;
    if (subject === this.#framed && pictured === this.#pictured) return false;
    if (subject !== this.#view.subject) this.session.view = { subject, selected: null };
    this.#framed = subject;
    this.#isBoxing = false;
    showControls(this.editor, this.mode, false);
    this.#cursor = null;
    this.#reply = "";
    this.#errors.delete("action");
    const size = [
      page.width ?? ((puzzle?.grid[0].length ?? 0) + 1) * TEXT_CELL,
      page.height ?? ((puzzle?.grid.length ?? 0) + 1) * TEXT_CELL,
    ];
    const points = puzzle ? centres(puzzle, cells) : [];
    this.viewport.open(
      size,
      puzzle ? uprightTurn(puzzle) : 0,
      points,
      puzzle ? pitch(puzzle, cells[0]) : 0,
      this.#view.box,
    );
    $("offers").open = this.mode === "solving" && !this.session.isPlaying;
    if (this.#pictured !== pictured) {
      this.#pictured = pictured;
      showPicture(
        this.session,
        page,
        () => !this.editor.isClosed && this.#pictured === pictured,
        (message) => this.fail(message, "picture"),
      ).then(() => this.editor.save());
    }
    return true;
  }

  #showMessages() {
    if (this.editor.isClosed) return;
    const { session, mode } = this;
    const [page, { pending }] = [mode === "class" ? this.editor.page : this.#page, this.editor];
    const status = mode === "class" ? classStatus(this.editor.pages) : statusOf(session, page, mode);
    const lines = [
      this.#boxesInReading ? text("readingBox") : status,
      mode === "playing" && $("ending").hidden ? this.#reply : "",
      this.grader?.status,
      pendingOf(pending, this.#downloads > 0),
    ];
    if ($("busy").hidden) $("status").textContent = lines.filter(Boolean).join(" ");
    const errors = new Map([...this.#errors].map(([cause, message]) => [message, cause]));
    const alerts = [...errors].map(([message, cause]) => ({ message, onDismiss: () => this.fail("", cause) }));
    showAlerts([...alerts, ...(mode === "class" ? [] : this.#warnings(page))], `${session.id} ${page.id}`);
  }

  /** One at a time, to leave room for the list. A tap on it shows its frame. @param {Page} page @returns {import("./dom.js").Alert[]} */
  #warnings(page) {
    const warnings = warningsOf(this.session, page, this.mode);
    if (whyEmpty(page) || !warnings.length) return whyEmpty(page) ? [{ message: whyEmpty(page) }] : [];
    const at = this.#warningAt % warnings.length;
    const { code, message } = warnings[at];
    const corners = () =>
      withLiveWarnings(this.session, this.#page)
        .frames.filter(({ warning }) => warning === code)
        .flatMap(({ box, shownAt = box }) => shownAt);
    const onShow = corners().length ? () => this.viewport.reveal(corners(), TEXT_CELL) : undefined;
    const onDismiss = () => this.editor.edit("dismiss", [{ page: page.id }], { warning: code });
    const onNext = () => {
      this.#warningAt = at + 1;
      this.#showMessages();
    };
    return [
      { message, onShow, onDismiss, ...(warnings.length > 1 && { onNext, place: `${at + 1}/${warnings.length}` }) },
    ];
  }

  /** Keep the zoom and the list's position. */
  keepView() {
    Object.assign(this.#view, { box: this.viewport.box, scroll: $("scroller").scrollTop });
    store.noteChanges(this.session);
    clearTimeout(this.#savingView);
    this.#savingView = setTimeout(() => this.editor.save(), SAVE_VIEW_MS);
  }

  /** It waits until every page is read and every change is placed. @param {() => unknown} take */
  async download(take) {
    this.#downloads++;
    this.fail("");
    try {
      if (await this.editor.settled()) await take();
    } finally {
      this.#downloads--;
      this.#showMessages();
    }
  }

  /** The next hint on the word in hand, or else on the first that is still hidden. */
  hint() {
    const { puzzle } = this.editor;
    const hidden = puzzle?.words.filter((word) => word.found && !isDone(word)) ?? [];
    if (!hidden.length) return;
    this.#tapWord(hidden.find((word) => word.id === this.#view.selected) ?? hidden[0]);
    $("words").querySelector(".word[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Word} word @param {{isOn: boolean, cells?: Cell[]}} tick */
  #tick(word, tick) {
    this.#reply = "";
    this.editor.edit("tick", this.editor.here(word), tick);
  }

  /** @param {Word} word */
  #tapWord(word) {
    const puzzle = /** @type {Puzzle} */ (this.#puzzle);
    const isHint = this.mode === "playing" && !isDone(word);
    const level = isHint && word.found ? hintsOf(word) + 1 : HINTS.word;
    this.#view.selected = isHint || this.#view.selected !== word.id ? word.id : null;
    this.#reply = isHint ? text("hintFor", { word: nameOf(word, level) }) : "";
    if (isHint) this.editor.edit("hint", this.editor.here(word), { level });
    else this.editor.touch();
    const cells = (word.cells ?? word.suggestion?.cells)?.slice(0, level < HINTS.word ? 1 : undefined);
    if (!this.#view.selected || !cells) return;
    this.viewport.reveal(centres(puzzle, cells), pitch(puzzle, cells[0]));
    $("cursor").textContent = $("words").querySelector(".word[aria-pressed=true]").textContent;
  }

  /** @param {Point} point */
  tap(point) {
    const at = this.#page.puzzles.findIndex((puzzle) => cellAt(puzzle, point));
    if (at < 0 || this.#isBoxing) return;
    const isSame = at === this.session.puzzleAt;
    this.session.puzzleAt = at;
    this.#cursor = this.mode === "playing" || !isSame ? null : cellAt(this.#page.puzzles[at], point);
    this.editor.touch();
    if (this.#cursor) fixCell(this.editor, this.#cursor);
  }

  /** Whether a drag from here draws, and does not move the picture. @param {Point} point */
  canDrag(point) {
    const isMoving = $("move").getAttribute("aria-pressed") === "true";
    return (
      this.#isBoxing || (this.mode === "playing" && !isMoving && this.#page.puzzles.some((own) => cellAt(own, point)))
    );
  }

  /** @param {Point[]} trail @param {boolean} finished */
  drag(trail, finished) {
    const [from, to] = [trail[0], trail[trail.length - 1]];
    const [x, y] = [0, 1].map((axis) => Math.min(from[axis], to[axis]));
    const [width, height] = [0, 1].map((axis) => Math.abs(to[axis] - from[axis]));
    const outline = { class: "cursor", x, y, width, height, points: trail.join(" ") };
    $("pointer").replaceChildren(shape(this.#isBoxing ? "rect" : "polyline", outline));
    if (!finished) return;
    if (this.#isBoxing) return this.readBox([x, y, width, height]);
    const founds = this.#page.puzzles.map((puzzle) => wordAlong(puzzle, trail));
    const at = founds.findIndex(Boolean);
    if (at < 0) {
      this.#reply = text("wrongDrag");
      return this.render();
    }
    this.session.puzzleAt = at;
    this.#tick(founds[at].word, { isOn: true, cells: founds[at].cells });
  }

  /** A box is drawn on the picture as it was taken. */
  toggleBoxing() {
    if (this.#page.picture) setFlat(false);
    this.render();
    this.#isBoxing = !this.#isBoxing;
    this.viewport[this.#isBoxing ? "showWhole" : "fit"]();
    this.#errors.delete("action");
    this.render();
  }

  /** @param {number[]} region */
  async readBox(region) {
    const { page } = this.editor;
    this.#boxesInReading++;
    this.#showMessages();
    const fields = { words: this.session.typed, region: region.join(), pages: String(page.number) };
    try {
      for await (const read of api.solve(await store.sourceOf(this.session, page), fields)) {
        if (page.id !== this.editor.page.id) return;
        if (!read.puzzles.length) return this.fail(text("boxMissed"));
        this.#showBoxed(read);
      }
    } catch (error) {
      this.fail(/** @type {Error} */ (error).message);
    } finally {
      this.#boxesInReading--;
      this.#showMessages();
    }
  }

  /** @param {Page} read */
  #showBoxed({ puzzles, warnings, frames, status }) {
    const { editor, session } = this;
    editor.edit("box", [{ page: editor.page.id }], { read: { puzzles, warnings, frames, status } });
    const box = session.edits[session.edits.length - 1];
    session.puzzleAt = editor.page.puzzles.findIndex(({ origin }) => origin?.startsWith(box.id));
    editor.touch();
  }

  /** @param {KeyboardEvent} event */
  pressKey(event) {
    const puzzle = this.#puzzle;
    const cursor = this.#cursor;
    const step = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (event.key in ZOOM_KEYS) this.viewport.zoom(ZOOM_KEYS[event.key], puzzle && cursor && centre(puzzle, cursor));
    else if (event.key === "Enter" && cursor && this.mode !== "playing") fixCell(this.editor, cursor);
    else if (step && puzzle) {
      const next = cursor ? [cursor[0] + step[0], cursor[1] + step[1]] : cellsOf(puzzle)[0];
      if (!centre(puzzle, next)) return;
      this.#cursor = next;
      this.viewport.reveal(centres(puzzle, [next]), pitch(puzzle, next));
      $("cursor").textContent = describeCell(puzzle, next);
      this.render();
    } else return;
    event.preventDefault();
  }
}
