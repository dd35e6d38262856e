// A class's table: each sheet's picture, name line and score, and the files that have no sheet yet.
import { addSheets, changeClass, removeSheet } from "./class-files.js";
import { $, button, element, onFiles } from "./dom.js";
import { listOf } from "./edits.js";
import { pupilScore, sheetsOf } from "./game.js";
import { text } from "./texts.js";
import { needsChecking } from "./warnings.js";

/** @typedef {ReturnType<typeof sheetsOf>[number]} PupilSheet */
/** @typedef {import("./editor.js").Editor} Editor */

const shownRows = new WeakMap();

/** Why a sheet has no score. @param {PupilSheet} sheet */
export function whyUngraded({ puzzles, read }) {
  const [first] = puzzles;
  if (first?.set_aside) return text(first.set_aside, { original: first.copy_of });
  if (read.status === "error") return read.message ?? "";
  return text(read.back ? "back" : first ? "noWords" : "noPuzzleHere");
}

/** @param {PupilSheet} sheet @returns {Target[]} */
export const targetsOf = ({ page, puzzles }) => puzzles.map(({ id }) => ({ page: page.id, puzzle: id }));

/** @param {PupilSheet} sheet */
export const placeOf = ({ page, sheet }) => text("sheet", { number: sheet ? `${page.page}-${sheet}` : page.page });

/** @param {Editor} editor */
export const expectedPupils = ({ layout, pages }) => [
  ...new Set([...layout.roster, ...(layout.blank?.names ?? []), ...pages.flatMap((page) => page.missing ?? [])]),
];

/** @param {Editor} editor @param {(sheet: PupilSheet) => void} onOpen */
export function showClass(editor, onOpen) {
  const { layout, pages } = editor;
  const sheets = pages.flatMap(sheetsOf);
  const counted = pages.flatMap(({ puzzles }) => puzzles).filter((puzzle) => !puzzle.set_aside);
  const free = expectedPupils(editor).filter((name) => !counted.some((puzzle) => puzzle.name === name));
  const ungraded = layout.sheets.filter(({ id }) => !pages.some((page) => page.id === id));
  const files = [...new Set(ungraded.map(({ part }) => part)), ...layout.unread];
  const rows = [...sheets.map((own) => row(editor, own, free, onOpen)), ...files.map((own) => fileRow(editor, own))];
  // Rows that are the same stay, or an open list of names would close.
  const content = JSON.stringify([editor.session.edits.at(-1)?.id, rows.map((own) => own.outerHTML)]);
  if (content !== shownRows.get(editor)) replaceRows(rows);
  shownRows.set(editor, content);
  $("class-name").textContent = `✎ ${layout.name}`;
  $("class-help").hidden = rows.length > 0;
  $("absent").textContent = free.length ? text("absent", { names: free.join("; ") }) : "";
  showBlank(editor);
}

/** The focus stays at its place. @param {HTMLElement[]} rows */
function replaceRows(rows) {
  const controls = () => [...$("pupils").querySelectorAll("select, button")];
  const focus = controls().indexOf(document.activeElement);
  $("pupils").replaceChildren(...rows);
  controls()[focus]?.focus();
}

/** @param {Editor} editor */
function showBlank(editor) {
  const [{ blank }, { parts, blankFault }] = [editor.layout, editor.session];
  const fault = blank && (parts?.[blank.id]?.failure ?? blankFault);
  $("choose-blank").textContent = blank ? text("blankChosen", blank) : text("chooseBlank");
  $("blank-fault").textContent = fault ? `${fault} ${text("withoutBlank")}` : "";
  $("remove-blank").hidden = !blank;
  $("remove-blank").onclick = () => changeClass(editor, { blank: null });
}

/** @param {(Node | string)[][]} cells */
const rowOf = (...cells) => element("tr", {}, ...cells.map((own) => element("td", {}, ...own.filter(Boolean))));

/** @param {string | undefined} jpeg in Base64 @param {string} className */
const pictured = (jpeg, className) =>
  jpeg && element("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: "", className });

/** @param {Editor} editor @param {Part} file that is not read, or not graded yet */
function fileRow(editor, { id, name }) {
  const failure = editor.session.parts?.[id]?.failure;
  const about = element("span", { className: failure ? "fault" : "" }, failure ?? text("sheetWaits"));
  const remove = button("", () => removeSheet(editor, id), text("remove", { word: name }), "icon close");
  return rowOf([], [element("small", {}, name), about], [remove]);
}

/** @param {Editor} editor @param {PupilSheet} sheet @param {string[]} free names @param {(sheet: PupilSheet) => void} onOpen */
function row(editor, sheet, free, onOpen) {
  const { page } = sheet;
  const [score, place, name] = [pupilScore(sheet.puzzles), placeOf(sheet), sheet.puzzles[0]?.name];
  const thumbnail = editor.session.parts?.[page.part?.id ?? ""]?.thumbnails?.[page.number - 1];
  const crop = pictured(sheet.read._name_line, "name-line");
  const about = score.total
    ? nameChoice(editor, sheet, name, free)
    : [name, whyUngraded(sheet)].filter(Boolean).join(": ");
  const isDoubtful = !sheet.read.back && needsChecking(editor.session, page);
  const shown = (score.total ? `${score.marked}/${score.total}` : "–") + (isDoubtful ? " ⚠" : "");
  const retake = () => {
    onFiles("sheet-retake", (files) => addSheets(editor, files, page));
    $("sheet-retake").click();
  };
  const tools = [
    button(shown, () => onOpen(sheet), `${place}: ${shown}`, "score"),
    button("", retake, text("retakeSheet", { sheet: place }), "icon camera"),
    button("", () => removeSheet(editor, page.id), text("remove", { word: place }), "icon close"),
  ];
  return rowOf([pictured(thumbnail, "thumbnail")], [element("small", {}, place), crop, about], tools);
}

/** No handwriting is read, so the teacher picks the name. @param {Editor} editor @param {PupilSheet} sheet @param {string | undefined} name @param {string[]} free */
function nameChoice(editor, sheet, name, free) {
  if (!name && !free.length) return null;
  const names = [...(name ? [name] : []), ...free].map((own) => new Option(own, own, false, own === name));
  const choice = element("select", { ariaLabel: text("nameOf", { sheet: placeOf(sheet) }) });
  choice.append(new Option(text("pickName"), ""), ...names);
  choice.onchange = () => editor.edit("name", targetsOf(sheet), { name: choice.value });
  return choice;
}

/** The mean of each exercise. @param {Page[]} pages */
export function classStatus(pages) {
  /** @type {Map<string, ReturnType<typeof pupilScore>[]>} */
  const exercises = new Map();
  for (const { puzzles } of pages.flatMap(sheetsOf)) {
    const list = listOf({ words: puzzles.flatMap(({ words }) => words) });
    if (pupilScore(puzzles).total) exercises.set(list, [...(exercises.get(list) ?? []), pupilScore(puzzles)]);
  }
  const line = (/** @type {ReturnType<typeof pupilScore>[]} */ scores) => {
    const mean = scores.reduce((sum, { marked }) => sum + marked, 0) / scores.length;
    const total = Math.max(...scores.map((score) => score.total));
    return text("classMean", {
      sheets: scores.length,
      mean: mean.toLocaleString([], { maximumFractionDigits: 1 }),
      total,
    });
  };
  return [...exercises.values()].map(line).join(" ");
}
