// The list of words, and the dialog that asks for one. Words are only ever set as text.
import { letterAt } from "./cells.js";
import { HINTS } from "./marks.js";
import { text } from "./texts.js";

const MAX_LISTED_CELLS = 30;

/** @param {string} id @returns {any} */
export const $ = (id) => document.getElementById(id);

/** @param {string} content @param {(event: MouseEvent) => void} onclick */
export function button(content, onclick, label = "", className = "") {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: content, onclick, className });
  if (label) element.setAttribute("aria-label", label);
  return element;
}

/** @param {Word} word @param {number} level */
function detail({ found, cells = [], suggestion, bent, direction = "", colour }, level) {
  if (!colour) return text("waiting");
  if (!found) return suggestion && level === HINTS.word ? text("perhaps", suggestion) : text("missing");
  if (level === HINTS.none) return text("hidden");
  const start = text("start", { row: cells[0][0], column: cells[0][1] });
  if (level === HINTS.letter) return start;
  return `${start}, ${bent && level === HINTS.word ? cells.slice(1).map((cell) => `(${cell})`).join(" ") : text(direction)}`;
}

/**
 * @param {Puzzle} puzzle @param {(word: Word) => number} levelOf @param {string | null} selected
 * @param {Record<"onTap" | "onEdit" | "onRemove", (word: Word) => void>} actions
 */
export function showWords(puzzle, levelOf, selected, { onTap, onEdit, onRemove }) {
  const focused = [...$("words").querySelectorAll("button")].indexOf(document.activeElement);
  $("words").replaceChildren(...puzzle.words.map((word) => {
    const main = button(word.word, () => onTap(word), "", word.found || !word.colour ? "word" : "word missing");
    const small = [detail(word, levelOf(word)), word.note].filter(Boolean).join(" · ");
    main.append(" ", Object.assign(document.createElement("small"), { textContent: small }));
    main.setAttribute("aria-pressed", String(word.word === selected));
    if (word.found) main.style.borderLeftColor = word.colour ?? "";
    const item = document.createElement("li");
    // The second click of a double one would land on the next word's button.
    const remove = button("✕", (event) => event.detail < 2 && onRemove(word), text("remove", word), "tool");
    item.append(main, button("✎", () => onEdit(word), text("edit", word), "tool"), remove);
    return item;
  }));
  if (focused >= 0) {
    const buttons = $("words").querySelectorAll("button");
    buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
  }
  $("leftover").textContent = puzzle.leftover;
}

/** @param {string[]} words @param {(words: string[]) => void} onAccept */
export function showOffers(words, onAccept) {
  $("offers").hidden = !words.length;
  $("offered").replaceChildren(...words.map((word) => button(`+ ${word}`, () => onAccept([word]), text("accept", { word }))));
  $("accept-all").onclick = () => onAccept(words);
}

/** @param {Puzzle} puzzle @param {Cell} cell */
export const describeCell = (puzzle, cell) => text("cell", { row: cell[0], column: cell[1], letter: letterAt(puzzle, cell) });

/** @param {Puzzle} puzzle @param {(cell: Cell) => void} onFix */
export function showUnsure(puzzle, onFix) {
  $("doubts").hidden = !puzzle.unsure.length;
  $("unsure").replaceChildren(...puzzle.unsure.slice(0, MAX_LISTED_CELLS).map((cell) =>
    button(`${letterAt(puzzle, cell)} (${cell})`, () => onFix(cell), describeCell(puzzle, cell))));
}

/** @param {string} id @param {string[]} labels @param {number} chosen */
export function showChoices(id, labels, chosen) {
  $(id).replaceChildren(...labels.map((label, index) => new Option(label, String(index), false, index === chosen)));
}

/** What was typed, or null if the dialog was dismissed. @param {string} label @param {string} value @returns {Promise<string | null>} */
export function ask(label, value, pattern = ".*\\S.*", type = "text") {
  $("editor-label").textContent = label;
  Object.assign($("editor-input"), { value, pattern, type });
  $("editor").returnValue = "";
  $("editor").showModal();
  $("editor-input").select();
  return new Promise((resolve) => {
    $("editor").onclose = () => resolve($("editor").returnValue === "save" ? $("editor-input").value.trim() : null);
  });
}
