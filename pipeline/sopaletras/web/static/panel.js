// The list of words, and what goes with it: likely words, unsure cells and strays.
import { letterAt } from "./cells.js";
import { $, button, element } from "./dom.js";
import { HINTS } from "./game.js";
import { isNumbered } from "./marks.js";
import { text } from "./texts.js";

const MAX_LISTED_CELLS = 30;

/** @param {Word} word @param {number} level @param {Mode} mode */
function detail(
  { found, cells = [], suggestion, bent, direction = "", colour, marked, mark_doubtful: isDoubtful },
  level,
  mode,
) {
  if (!colour) return text("waiting");
  if (!found && !(marked && mode === "grading"))
    return suggestion && level === HINTS.word ? text("perhaps", suggestion) : text("missing");
  if (mode === "grading") return text(marked ? "marked" : "unmarked") + (isDoubtful ? " ⚠" : "");
  if (level === HINTS.none) return text(mode === "playing" ? "hidden" : "marked");
  const start = text("start", { row: cells[0][0], column: cells[0][1] });
  if (level === HINTS.letter) return start;
  return `${start}, ${
    bent && level === HINTS.word
      ? cells
          .slice(1)
          .map((cell) => `(${cell})`)
          .join(" ")
      : text(direction)
  }`;
}

/** An answer is not given away before its word is shown. @param {Word} word @param {number} level */
export const nameOf = ({ word, clue, found }, level) =>
  !clue ? word : found && level === HINTS.word ? `${clue} → ${word}` : clue;

/**
 * @typedef {Record<"onTap" | "onTick" | "onEdit" | "onRemove", (word: Word) => void>} Actions
 * @param {Word} word @param {{mode: Mode, level: number, isDone: boolean, isSelected: boolean}} state @param {Actions} actions
 */
function wordRow(word, { mode, level, isDone, isSelected }, { onTap, onTick, onEdit, onRemove }) {
  // The second click of a double one would spend another hint, or land on the next word's button.
  const once = (/** @type {(word: Word) => void} */ action) => (/** @type {MouseEvent} */ event) =>
    event.detail < 2 && action(word);
  const name = nameOf(word, level);
  const main = button(
    "",
    once(onTap),
    "",
    `word${word.found || !word.colour ? "" : " missing"}${isDone ? " done" : ""}`,
  );
  const small = [detail(word, level, mode), word.note].filter(Boolean).join(" · ");
  main.append(element("span", {}, name), " ", element("small", {}, small));
  main.setAttribute("aria-pressed", String(isSelected));
  if (word.found) main.style.borderLeftColor = word.colour ?? "";
  const tick = button(isDone ? "✓" : "○", once(onTick), text("tick", { word: name }), "tool tick");
  tick.setAttribute("aria-pressed", String(isDone));
  const tools = [
    button("✎", () => onEdit(word), text("edit", word), "tool"),
    button("✕", once(onRemove), text("remove", word), "tool"),
  ];
  const item = document.createElement("li");
  item.append(
    main,
    ...{ solving: tools, playing: word.found ? [tick] : [], grading: [tick, ...tools], class: [] }[mode],
  );
  return item;
}

/** @returns {HTMLButtonElement[]} */
const listButtons = () => [...$("words").querySelectorAll("button")];

/** @param {Puzzle} puzzle @param {(word: Word) => Parameters<typeof wordRow>[1]} stateOf @param {Actions} actions */
export function showWords(puzzle, stateOf, actions) {
  const hadFocus = $("words").contains(document.activeElement);
  const stop = Math.max(
    listButtons().findIndex((each) => each.tabIndex === 0),
    0,
  );
  $("words").replaceChildren(...puzzle.words.map((word) => wordRow(word, stateOf(word), actions)));
  if (isNumbered(puzzle)) [...$("words").children].forEach((row, at) => (row.firstChild.dataset.number = at + 1));
  const own = listButtons()[Math.min(stop, listButtons().length - 1)];
  makeTabStop(own);
  if (hadFocus) own?.focus({ preventScroll: true });
  $("leftover").textContent = puzzle.leftover;
}

/** The whole list is one stop of the Tab key. @param {EventTarget | null} stop */
export function makeTabStop(stop) {
  for (const each of listButtons()) each.tabIndex = each === stop ? 0 : -1;
}

/** Up and down go from word to word, and left and right among a word's buttons. @param {KeyboardEvent} event */
export function moveInList(event) {
  const own = /** @type {HTMLElement} */ (event.target);
  const row = own.parentElement;
  const rows = $("words").children;
  const column = [...(row?.children ?? [])].indexOf(own);
  const inRow = (/** @type {Element | null | undefined} */ other) =>
    other?.children[column] ?? other?.firstElementChild;
  /** @type {Record<string, Element | null | undefined>} */
  const targets = {
    ArrowUp: inRow(row?.previousElementSibling),
    ArrowDown: inRow(row?.nextElementSibling),
    ArrowLeft: own.previousElementSibling,
    ArrowRight: own.nextElementSibling,
    Home: inRow(rows[0]),
    End: inRow(rows[rows.length - 1]),
  };
  if (!(event.key in targets)) return;
  event.preventDefault();
  /** @type {HTMLElement | undefined} */ (targets[event.key])?.focus();
}

/** @param {string[]} words @param {(words: string[]) => void} onAccept */
export function showOffers(words, onAccept) {
  $("offers").hidden = $("accept-all").hidden = !words.length;
  $("offered").replaceChildren(
    ...words.map((word) => button(`+ ${word}`, () => onAccept([word]), text("accept", { word }))),
  );
  $("accept-all").onclick = () => onAccept(words);
}

/** @param {Puzzle} puzzle @param {Cell} cell */
export const describeCell = (puzzle, cell) =>
  text("cell", { row: cell[0], column: cell[1], letter: letterAt(puzzle, cell) });

/** @param {Puzzle} puzzle @param {(cell: Cell) => void} onFix */
export function showUnsure(puzzle, onFix) {
  $("doubts").hidden = !puzzle.unsure.length;
  $("unsure").replaceChildren(
    ...puzzle.unsure
      .slice(0, MAX_LISTED_CELLS)
      .map((cell) => button(`${letterAt(puzzle, cell)} (${cell})`, () => onFix(cell), describeCell(puzzle, cell))),
  );
}

/** @param {Puzzle} puzzle @param {(cells: Cell[]) => void} onDismiss */
export function showStrays({ strays = [] }, onDismiss) {
  const label = (/** @type {Cell[]} */ [[row, column]]) => text("dismissStray", { row, column });
  $("strays").replaceChildren(...strays.map(({ cells }) => button(label(cells), () => onDismiss(cells))));
}
