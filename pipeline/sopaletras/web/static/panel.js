// The side panel and the edit dialog. Words are only ever set as text.
import { HINTS, colours, letterAt } from "./marks.js";
import { text } from "./texts.js";

const MAX_LISTED_CELLS = 30;
const MAX_LEFTOVER = 120; // letters; more are filler, not a message

export const $ = (id) => document.getElementById(id);

function button(content, onclick, label, className = "") {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent: content, onclick, className });
  if (label) element.setAttribute("aria-label", label);
  return element;
}

function detail(word, level) {
  if (!word.found) return word.suggestion && level === HINTS.word ? text("perhaps", word.suggestion) : text("missing");
  if (level === HINTS.none) return text("hidden");
  const start = text("start", { row: word.start[0], column: word.start[1] });
  return level === HINTS.letter ? start : `${start}, ${word.bent ? word.cells.slice(1).map((cell) => `(${cell})`).join(" ") : text(word.direction)}`;
}

export function showWords(puzzle, { levelOf, selected, onTap, onEdit, onRemove }) {
  const focused = [...$("words").querySelectorAll("button")].indexOf(document.activeElement);
  const palette = colours(puzzle.words);
  $("words").replaceChildren(...puzzle.words.map((word, index) => {
    const main = button(word.word, () => onTap(word), null, word.found ? "word" : "word missing");
    main.append(" ", Object.assign(document.createElement("small"), { textContent: [word.note, detail(word, levelOf(word))].filter(Boolean).join(" · ") }));
    main.setAttribute("aria-pressed", word.word === selected);
    if (word.found) main.style.borderLeftColor = palette[index];
    const item = document.createElement("li");
    item.append(main, button("✎", () => onEdit(word), text("edit", word), "tool"), button("✕", () => onRemove(word), text("remove", word), "tool"));
    return item;
  }));
  if (focused >= 0) {
    const buttons = $("words").querySelectorAll("button");
    (buttons[Math.min(focused, buttons.length - 1)] ?? $("new-word")).focus({ preventScroll: true });
  }
  const spoils = puzzle.words.some((word) => !word.found || levelOf(word) < HINTS.word);
  const letters = puzzle.leftover;
  $("leftover").textContent = letters && letters.length <= MAX_LEFTOVER && !spoils ? text("leftover", { letters }) : "";
}

export function showOffers(words, onAccept) {
  $("offers").hidden = !words.length;
  $("offered").replaceChildren(...words.map((word) => button(`+ ${word}`, () => onAccept([word]), text("accept", { word }))));
  $("accept-all").onclick = () => onAccept(words);
}

export const describeCell = (puzzle, cell) => text("cell", { row: cell[0], column: cell[1], letter: letterAt(puzzle, cell) });

export function showUnsure(puzzle, onFix) {
  $("doubts").hidden = !puzzle.unsure.length;
  $("unsure").replaceChildren(...puzzle.unsure.slice(0, MAX_LISTED_CELLS).map((cell) =>
    button(`${letterAt(puzzle, cell)} (${cell})`, () => onFix(cell), describeCell(puzzle, cell))));
}

export function showChoices(id, labels, chosen) {
  $(id).hidden = labels.length < 2;
  $(id).replaceChildren(...labels.map((label, index) => new Option(label, index, false, index === chosen)));
}

// Resolves to what was typed, or to null if the dialog was dismissed.
export function ask(label, value, pattern = ".*\\S.*") {
  $("editor-label").textContent = label;
  Object.assign($("editor-input"), { value, pattern });
  $("editor").returnValue = "";
  $("editor").showModal();
  $("editor-input").select();
  return new Promise((resolve) => {
    $("editor").onclose = () => resolve($("editor").returnValue === "save" ? $("editor-input").value.trim() : null);
  });
}

export function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
