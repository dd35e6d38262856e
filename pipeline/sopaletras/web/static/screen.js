// One session on the screen, and what each tap, drag and key does to it. All that must outlast a reload is in the session.
import * as api from "./api.js";
import { TEXT_CELL, cellAt, cellsOf, centre, centres, pitch, uprightTurn } from "./cells.js";
import { correctMark, editWord, fixCell } from "./corrections.js";
import { Editor } from "./editor.js";
import { HINTS, hintsOf, isDone, isTicked, levelOf, ticksOf, withLiveWarnings, wordBetween } from "./game.js";
import { gradeMarks, puzzleMarks, shape, square, warningFrames } from "./marks.js";
import { pendingOf, puzzleName, showPager, statusOf, warningsOf } from "./messages.js";
import { $, describeCell, nameOf, showChoices, showOffers, showUnsure, showWords } from "./panel.js";
import { showPicture } from "./picture.js";
import { text } from "./texts.js";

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
  #pictured = 0;
  /** Each cause has at most one message, which goes when that cause is over. @type {Map<string, string>} */
  #errors = new Map();
  #reply = ""; // to the player's last move
  #isBoxing = false;
  #downloads = 0;
  #savingView = 0;

  /** @param {Session} session @param {import("./viewport.js").Viewport} viewport */
  constructor(session, viewport) {
    this.session = session;
    this.viewport = viewport;
    this.editor = new Editor(session, {
      onChange: () => this.render(),
      onError: (cause, message) => this.fail(message, cause),
    });
  }

  /** @returns {Mode} */
  get mode() {
    return this.session.isGrading ? "grading" : $("spoiler").checked ? "playing" : "solving";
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

  /** How much of a word is on the screen. @param {Puzzle} puzzle @param {Word} word */
  shown = (puzzle, word) => {
    const { selected } = this.#view;
    const isSelected = puzzle === this.editor.puzzle && word.word === selected;
    const isSingledOut = selected !== null && this.mode !== "playing" && this.editor.page.puzzles.includes(puzzle);
    if (isSingledOut || this.mode === "grading") return isSelected ? HINTS.word : HINTS.none;
    return levelOf(this.session, this.mode, puzzle, word);
  };

  render() {
    if (this.editor.isClosed) return;
    const { page, puzzle } = this.editor;
    const { session, mode } = this;
    const isNew = this.#frame(page, puzzle);
    if (!puzzle?.words.some((word) => word.word === this.#view.selected)) this.#view.selected = null;
    $("marks").replaceChildren(
      ...page.puzzles.flatMap((each) => puzzleMarks(each, (word) => this.shown(each, word))),
      ...(mode === "grading" ? page.puzzles.filter((each) => !each.set_aside).flatMap(gradeMarks) : []),
      ...warningFrames(withLiveWarnings(session, page)),
    );
    $("pointer").replaceChildren(
      ...(puzzle && this.#cursor && centre(puzzle, this.#cursor) ? [square(puzzle, this.#cursor, "cursor")] : []),
    );
    this.#showMessages();
    showPager(session);
    this.#showControls(page, puzzle);
    if (puzzle) this.#showList(page, puzzle);
    if (isNew) $("scroller").scrollTop = this.#view.scroll ?? 0;
  }

  /** @param {Page} page @param {Puzzle} [puzzle] */
  #showControls(page, puzzle) {
    const { session, mode } = this;
    document.body.dataset.mode = mode;
    this.viewport.isDragging = this.#isBoxing || mode === "playing";
    $("box").setAttribute("aria-pressed", this.#isBoxing);
    $("undo").disabled = !session.undo.length;
    $("redo").disabled = !session.redo.length;
    $("download-text").disabled = !puzzle;
    $("box").disabled = !page.unit;
    $("region").hidden = !this.#isBoxing;
    $("list").hidden = !puzzle;
    $("puzzle").hidden = page.puzzles.length < 2;
    $("only-left").checked = Boolean(session.onlyLeft);
    $("left-choice").hidden = !session.onlyLeft && !puzzle?.words.some((word) => word.marked);
    $("hint").disabled = !puzzle?.words.some((word) => word.found && !isDone(puzzle, word));
    $("help").textContent = text(`${mode}Help`);
  }

  /** @param {Page} page @param {Puzzle} puzzle */
  #showList(page, puzzle) {
    const { session, mode } = this;
    showChoices("puzzle", page.puzzles.map(puzzleName), session.puzzleAt);
    const stateOf = (/** @type {Word} */ word) => ({
      mode,
      level: levelOf(session, mode, puzzle, word),
      isDone:
        mode === "playing" ? isTicked(puzzle, word) : Boolean(word.marked && (mode === "grading" || session.onlyLeft)),
      isSelected: word.word === this.#view.selected,
    });
    showWords(puzzle, stateOf, {
      onTap: (word) => this.#tapWord(word),
      onTick: (word) =>
        mode === "grading" ? correctMark(this.editor, word) : this.#tick(word, !isTicked(puzzle, word)),
      onEdit: (word) => editWord(this.editor, word),
      onRemove: (word) =>
        this.editor.change((own) => (own.words = own.words.filter((other) => other.word !== word.word))),
    });
    showOffers(
      (puzzle.offers ?? []).filter((offer) => !puzzle.words.some(({ word }) => word === offer)),
      (words) => this.add(words.join("\n")),
    );
    showUnsure(puzzle, (cell) => fixCell(this.editor, cell));
  }

  /** A new page or grid is fitted afresh, and one that is opened again is as it was left. @param {Page} page @param {Puzzle} [puzzle] */
  #frame(page, puzzle) {
    const cells = puzzle ? cellsOf(puzzle) : [];
    const subject = `${page.page} ${this.session.puzzleAt} ${puzzle?.grid.length} ${puzzle?.grid[0].length}`;
    if (subject === this.#framed) return false;
    if (subject !== this.#view.subject) this.session.view = { subject, selected: null };
    this.#framed = subject;
    this.#cursor = null;
    this.#isBoxing = false;
    this.#reply = "";
    this.#errors.delete("action");
    const size = [
      page.width ?? ((puzzle?.grid[0].length ?? 0) + 1) * TEXT_CELL,
      page.height ?? ((puzzle?.grid.length ?? 0) + 1) * TEXT_CELL,
    ];
    const points = puzzle
      ? [...centres(puzzle, cells), ...withLiveWarnings(this.session, page).frames.flatMap(({ box }) => box)]
      : [];
    this.viewport.open(
      size,
      puzzle ? uprightTurn(puzzle) : 0,
      points,
      puzzle ? pitch(puzzle, cells[0]) : 0,
      this.#view.box,
    );
    $("offers").open = this.mode === "solving";
    if (this.#pictured !== page.page) {
      this.#pictured = page.page;
      showPicture(
        this.session,
        page,
        () => !this.editor.isClosed && this.#pictured === page.page,
        (message) => this.fail(message, "picture"),
      );
    }
    return true;
  }

  #showMessages() {
    if (this.editor.isClosed) return;
    const { page, pending } = this.editor;
    const { session, mode } = this;
    const reply = mode === "playing" ? this.#reply : "";
    $("status").textContent = [statusOf(session, page, mode), reply, pendingOf(pending, this.#downloads > 0)]
      .filter(Boolean)
      .join(" ");
    $("alert").textContent = [...new Set([...this.#errors.values(), ...warningsOf(session, page)])].join(" ");
  }

  /** Keep the zoom and the list's position. */
  keepView() {
    Object.assign(this.#view, { box: this.viewport.box, scroll: $("scroller").scrollTop });
    clearTimeout(this.#savingView);
    this.#savingView = setTimeout(() => this.editor.save(), SAVE_VIEW_MS);
  }

  /** It waits until every page is read and every change is placed. @param {() => unknown} take */
  async download(take) {
    this.#downloads++;
    this.fail("");
    const isReady = await this.editor.settled();
    this.#downloads--;
    this.#showMessages();
    if (isReady) await take();
  }

  /** @param {string} typed */
  add(typed) {
    this.editor.change((puzzle) => (puzzle.add = `${puzzle.add ?? ""}\n${typed}`));
  }

  /** The next hint on the word in hand, or else on the first that is still hidden. */
  hint() {
    const { puzzle } = this.editor;
    const hidden = puzzle?.words.filter((word) => word.found && !isDone(puzzle, word)) ?? [];
    if (!hidden.length) return;
    this.#tapWord(hidden.find((word) => word.word === this.#view.selected) ?? hidden[0]);
    $("words").querySelector(".word[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Word} word @param {boolean} isFound */
  #tick(word, isFound) {
    this.#reply = "";
    this.editor.change(
      (puzzle) =>
        (puzzle.ticks = [...ticksOf(puzzle).filter((other) => other !== word.word), ...(isFound ? [word.word] : [])]),
      false,
    );
  }

  /** @param {Word} word */
  #tapWord(word) {
    const puzzle = /** @type {Puzzle} */ (this.editor.puzzle);
    const isHint = this.mode === "playing" && !isDone(puzzle, word);
    const level = isHint && word.found ? hintsOf(puzzle, word) + 1 : HINTS.word;
    this.#view.selected = isHint || this.#view.selected !== word.word ? word.word : null;
    this.#reply = isHint ? text("hintFor", { word: nameOf(word, level) }) : "";
    if (isHint)
      this.editor.change(
        (own) => Object.assign(own, { ticks: ticksOf(own), hints: [...new Map(own.hints).set(word.word, level)] }),
        false,
      );
    else this.editor.touch();
    const cells = (word.cells ?? word.suggestion?.cells)?.slice(0, level < HINTS.word ? 1 : undefined);
    if (!this.#view.selected || !cells) return;
    this.viewport.reveal(centres(puzzle, cells), pitch(puzzle, cells[0]));
    $("cursor").textContent = $("words").querySelector(".word[aria-pressed=true]").textContent;
  }

  /** @param {Point} point */
  tap(point) {
    const at = this.editor.page.puzzles.findIndex((puzzle) => cellAt(puzzle, point));
    if (at < 0 || this.#isBoxing) return;
    const isSame = at === this.session.puzzleAt;
    this.session.puzzleAt = at;
    this.#cursor = this.mode === "playing" || !isSame ? null : cellAt(this.editor.page.puzzles[at], point);
    this.editor.touch();
    if (this.#cursor) fixCell(this.editor, this.#cursor);
  }

  /** @param {Point} from @param {Point} to @param {boolean} finished */
  drag(from, to, finished) {
    const x = Math.min(from[0], to[0]);
    const y = Math.min(from[1], to[1]);
    const width = Math.abs(to[0] - from[0]);
    const height = Math.abs(to[1] - from[1]);
    $("pointer").replaceChildren(
      shape(this.#isBoxing ? "rect" : "polyline", {
        class: "cursor",
        x,
        y,
        width,
        height,
        points: [from, to].join(" "),
      }),
    );
    if (!finished) return;
    if (this.#isBoxing) return this.readBox([x, y, width, height]);
    const { puzzle } = this.editor;
    const word = puzzle && wordBetween(puzzle, [cellAt(puzzle, from), cellAt(puzzle, to)]);
    if (word) return this.#tick(word, true);
    this.#reply = text("wrongDrag");
    this.render();
  }

  toggleBoxing() {
    this.#isBoxing = !this.#isBoxing;
    this.viewport[this.#isBoxing ? "showWhole" : "fit"]();
    this.#errors.delete("action");
    this.render();
  }

  /** @param {number[]} region */
  async readBox(region) {
    const { page } = this.editor.page;
    try {
      for await (const read of api.solve(this.session, { region: region.join(), pages: String(page) })) {
        if (page !== this.editor.page.page) return;
        if (!read.puzzles.length) return this.fail(text("boxMissed"));
        this.#framed = "";
        this.session.view = undefined;
        this.editor.box(read);
      }
    } catch (error) {
      this.fail(/** @type {Error} */ (error).message);
    }
  }

  /** @param {KeyboardEvent} event */
  pressKey(event) {
    const { puzzle } = this.editor;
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
