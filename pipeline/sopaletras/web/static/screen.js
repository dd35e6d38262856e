// One session on the screen, and what each tap, drag and key does to it.
import * as api from "./api.js";
import { TEXT_CELL, cellAt, cellsOf, centre, centres, letterAt, pitch, uprightTurn } from "./cells.js";
import { Editor } from "./editor.js";
import { HINTS, puzzleMarks, shape, square, warningFrames } from "./marks.js";
import { $, ask, describeCell, showChoices, showOffers, showUnsure, showWords } from "./panel.js";
import { text, warningText } from "./texts.js";

const ZOOM_STEP = 1.5;
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const isPlaying = () => $("spoiler").checked;

/** @param {Page} page */
export const needsChecking = (page) =>
  page.status === "error" || page.warnings.length > 0 || page.puzzles.some(({ words }) => !words.length || words.some((word) => !word.found));

/** @param {Puzzle} puzzle @param {Word} word */
const hintLevel = (puzzle, word) => (isPlaying() ? (new Map(puzzle.hints).get(word.word) ?? HINTS.none) : HINTS.word);

export class Screen {
  /** @type {string | null} */
  #selected = null;
  /** @type {Cell | null} */
  #cursor = null;
  #framed = "";
  #error = "";
  #isBoxing = false;
  isClosed = false;

  /** @param {Session} session @param {import("./viewport.js").Viewport} viewport */
  constructor(session, viewport) {
    this.session = session;
    this.viewport = viewport;
    this.editor = new Editor(session, { onChange: () => this.render(), onError: (message) => this.fail(message) });
  }

  /** @param {string} message */
  fail(message) {
    this.#error = message;
    this.render();
  }

  /** How much of a word is on the screen. @param {Puzzle} puzzle @param {Word} word */
  shown = (puzzle, word) => {
    const isSingledOut = this.#selected !== null && !isPlaying() && this.editor.page.puzzles.includes(puzzle);
    return isSingledOut && (puzzle !== this.editor.puzzle || word.word !== this.#selected) ? HINTS.none : hintLevel(puzzle, word);
  };

  render() {
    if (this.isClosed) return;
    const [{ page, puzzle }, { session }] = [this.editor, this];
    this.#frame(page, puzzle);
    if (!puzzle?.words.some((word) => word.word === this.#selected)) this.#selected = null;
    $("marks").replaceChildren(...page.puzzles.flatMap((each) => puzzleMarks(each, (word) => this.shown(each, word))), ...warningFrames(page));
    $("pointer").replaceChildren(...(puzzle && this.#cursor && centre(puzzle, this.#cursor) ? [square(puzzle, this.#cursor, "cursor")] : []));
    this.#showMessages(page);
    this.#showPager(page);
    this.viewport.isDragging = this.#isBoxing || isPlaying();
    $("box").setAttribute("aria-pressed", this.#isBoxing);
    [$("undo").disabled, $("redo").disabled, $("download-text").disabled] = [!session.undo.length, !session.redo.length, !puzzle];
    [$("box").disabled, $("region").hidden, $("list").hidden] = [!page.unit, !this.#isBoxing, !puzzle];
    [$("hint").hidden, $("play-help").hidden, $("puzzle").hidden] = [!isPlaying(), !isPlaying(), page.puzzles.length < 2];
    if (!puzzle) return;
    showChoices("puzzle", page.puzzles.map((_, index) => text("puzzle", { number: index + 1 })), session.puzzleAt);
    showWords(puzzle, (word) => hintLevel(puzzle, word), this.#selected, {
      onTap: (word) => this.#tapWord(word),
      onEdit: (word) => this.#editWord(word),
      onRemove: (word) => this.editor.change((own) => (own.words = own.words.filter((other) => other.word !== word.word))),
    });
    showOffers((puzzle.offers ?? []).filter((offer) => !puzzle.words.some(({ word }) => word === offer)), (words) => this.add(words.join("\n")));
    showUnsure(puzzle, (cell) => this.#fixCell(cell));
  }

  /** A new page or grid is fitted afresh. Any other change leaves the view where it is. @param {Page} page @param {Puzzle} [puzzle] */
  #frame(page, puzzle) {
    const cells = puzzle ? cellsOf(puzzle) : [];
    const subject = `${page.page} ${this.session.puzzleAt} ${puzzle?.grid.length} ${puzzle?.grid[0].length}`;
    if (subject === this.#framed) return;
    const isNewPage = !this.#framed.startsWith(`${page.page} `) || !$("photo").hasAttribute("href");
    [this.#framed, this.#selected, this.#cursor, this.#isBoxing] = [subject, null, null, false];
    const size = [page.width ?? ((puzzle?.grid[0].length ?? 0) + 1) * TEXT_CELL, page.height ?? ((puzzle?.grid.length ?? 0) + 1) * TEXT_CELL];
    const frames = page.frames.flatMap(({ box }) => box);
    this.viewport.open(size, puzzle ? uprightTurn(puzzle) : 0, puzzle ? [...centres(puzzle, cells), ...frames] : [], puzzle ? pitch(puzzle, cells[0]) : 0);
    $("offers").open = !isPlaying();
    if (isNewPage) this.#showPicture(page).catch((error) => this.fail(error.message));
  }

  /** @param {Page} page */
  async #showPicture(page) {
    const photo = $("photo");
    URL.revokeObjectURL(photo.getAttribute("href"));
    photo.removeAttribute("href");
    if (!page.unit) return;
    const picture = (await isShowable(this.session.file, page)) ? this.session.file : await api.preview(this.session, page.page);
    if (this.isClosed || page.page !== this.editor.page.page) return;
    for (const [name, value] of Object.entries({ href: URL.createObjectURL(picture), width: page.width, height: page.height })) photo.setAttribute(name, value);
  }

  /** @param {Page} page */
  #showMessages(page) {
    const words = page.puzzles.flatMap((puzzle) => puzzle.words);
    const found = words.filter((word) => word.found).length;
    $("status").textContent = words.length ? text("count", { name: this.session.file.name, found, total: words.length }) : page.puzzles.length ? text("noWords") : "";
    const empty = page.status === "error" ? page.message : page.puzzles.length ? "" : text(page.solutions ? "solutions" : "noPuzzle");
    $("alert").textContent = this.#error || [...new Set(page.warnings.map(warningText))].join(" ") || empty;
  }

  /** @param {Page} page */
  #showPager(page) {
    const { pages, pageAt } = this.session;
    const [total, doubtful] = [pages[0].total, pages.filter(needsChecking).length];
    $("pager").hidden = total < 2;
    showChoices("page", pages.map((each) => text("pageOf", { number: each.page, total }) + (needsChecking(each) ? " ⚠" : "")), pages.indexOf(page));
    [$("previous").disabled, $("next").disabled, $("to-check").disabled] = [!pageAt, pageAt === pages.length - 1, !doubtful];
    $("to-check").textContent = text("toCheck", { count: doubtful });
  }

  /** @param {string} typed */
  add(typed) {
    this.editor.change((puzzle) => (puzzle.add = `${puzzle.add ?? ""}\n${typed}`));
  }

  /** The next hint on the word in hand, or else on the first that is still hidden. */
  hint() {
    const { puzzle } = this.editor;
    const hidden = puzzle?.words.filter((word) => word.found && hintLevel(puzzle, word) < HINTS.word) ?? [];
    if (hidden.length) this.#tapWord(hidden.find((word) => word.word === this.#selected) ?? hidden[0]);
  }

  /** @param {Word} word @param {number} level */
  #reveal(word, level) {
    this.#selected = word.word;
    this.editor.change((puzzle) => (puzzle.hints = [...new Map(puzzle.hints).set(word.word, level)]), false);
  }

  /** @param {Word} word */
  #tapWord(word) {
    const puzzle = /** @type {Puzzle} */ (this.editor.puzzle);
    const level = hintLevel(puzzle, word);
    if (level < HINTS.word) this.#reveal(word, word.found ? level + 1 : HINTS.word);
    else this.#selected = this.#selected === word.word ? null : word.word;
    this.render();
    const cells = (word.cells ?? word.suggestion?.cells)?.slice(0, level + 1 < HINTS.word ? 1 : undefined);
    if (!this.#selected || !cells) return;
    this.viewport.reveal(centres(puzzle, cells), pitch(puzzle, cells[0]));
    $("cursor").textContent = $("words").querySelector("[aria-pressed=true]").textContent;
  }

  /** @param {Word} word */
  async #editWord({ word }) {
    const typed = await ask(text("word"), word);
    if (typed) this.editor.change((puzzle) => (puzzle.words = puzzle.words.map((each) => (each.word === word ? { word: typed, found: false } : each))));
  }

  /** @param {Cell} cell */
  async #fixCell([row, column]) {
    const old = letterAt(/** @type {Puzzle} */ (this.editor.puzzle), [row, column]);
    const typed = await ask(text("cellLetter", { row, column }), old, "[\\p{L}\\p{N}]{1,4}|\\?|\\*");
    if (typed) this.editor.fix([row, column], typed);
  }

  /** @param {Point} point */
  tap(point) {
    const at = this.editor.page.puzzles.findIndex((puzzle) => cellAt(puzzle, point));
    if (at < 0 || this.#isBoxing) return;
    const isSame = at === this.session.puzzleAt;
    this.session.puzzleAt = at;
    this.#cursor = isPlaying() || !isSame ? null : cellAt(this.editor.page.puzzles[at], point);
    this.editor.touch();
    if (this.#cursor) this.#fixCell(this.#cursor);
  }

  /** @param {Point} from @param {Point} to @param {boolean} finished */
  drag(from, to, finished) {
    const [x, y, width, height] = [Math.min(from[0], to[0]), Math.min(from[1], to[1]), Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
    $("pointer").replaceChildren(shape(this.#isBoxing ? "rect" : "polyline", { class: "cursor", x, y, width, height, points: [from, to].join(" ") }));
    if (!finished) return;
    if (this.#isBoxing) return this.readBox([x, y, width, height]);
    const { puzzle } = this.editor;
    const ends = puzzle && [from, to].map((point) => String(cellAt(puzzle, point))).sort().join();
    const word = puzzle?.words.find(({ cells }) => cells && [cells[0], cells[cells.length - 1]].map(String).sort().join() === ends);
    return word ? this.#reveal(word, HINTS.word) : this.render();
  }

  toggleBoxing() {
    this.#isBoxing = !this.#isBoxing;
    this.viewport[this.#isBoxing ? "showWhole" : "fit"]();
    this.render();
  }

  /** @param {number[]} region */
  async readBox(region) {
    const { page } = this.editor.page;
    try {
      for await (const read of api.solve(this.session, { region: region.join(), pages: String(page) })) {
        if (page !== this.editor.page.page) return;
        if (!read.puzzles.length) return this.fail(text("boxMissed"));
        [this.#error, this.#framed] = ["", `${page} `];
        this.editor.box(read);
      }
    } catch (error) {
      this.fail(/** @type {Error} */ (error).message);
    }
  }

  /** @param {KeyboardEvent} event */
  pressKey(event) {
    const [{ puzzle }, cursor, step] = [this.editor, this.#cursor, ARROWS[event.key]];
    if (event.ctrlKey || event.metaKey) return;
    if (event.key in ZOOM_KEYS) this.viewport.zoom(ZOOM_KEYS[event.key], puzzle && cursor && centre(puzzle, cursor));
    else if (event.key === "Enter" && cursor) this.#fixCell(cursor);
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

/** Only a JPEG is shown as it is: other formats may be transparent. Its type comes from its name, which may lie. @param {File} file @param {Page} page */
async function isShowable(file, page) {
  if (file.type !== "image/jpeg" || page.unit !== "px") return false;
  const bitmap = await createImageBitmap(file).catch(() => null);
  const fits = bitmap?.width === page.width && bitmap?.height === page.height;
  bitmap?.close();
  return fits;
}
