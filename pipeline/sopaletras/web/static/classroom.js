// A class's table: each sheet's name line and score. A row opens its sheet.
import { $, button, element } from "./dom.js";
import { listOf } from "./edits.js";
import { pupilScore, sheetsOf } from "./game.js";
import { text } from "./texts.js";
import { needsChecking } from "./warnings.js";

/** @typedef {ReturnType<typeof sheetsOf>[number]} PupilSheet */

/** Why a sheet has no score. @param {PupilSheet} sheet */
export function whyUngraded({ puzzles, read }) {
  const [first] = puzzles;
  if (first?.set_aside) return text(first.set_aside, { original: first.copy_of });
  return text(read.back ? "back" : first ? "noWords" : "noPuzzleHere");
}

/** @param {PupilSheet} sheet @returns {Target[]} */
export const targetsOf = ({ page, puzzles }) => puzzles.map(({ id }) => ({ page: page.page, puzzle: id }));

/** @param {PupilSheet} sheet */
export const placeOf = ({ page, sheet }) => text("sheet", { number: sheet ? `${page.page}-${sheet}` : page.page });

/** @param {import("./editor.js").Editor} editor @param {(sheet: PupilSheet) => void} onOpen */
export function showClass(editor, onOpen) {
  const sheets = editor.pages.flatMap(sheetsOf);
  const taken = sheets.flatMap(({ puzzles }) => puzzles.map((puzzle) => puzzle.name));
  const expected = [...(editor.session.roster ?? []), ...editor.pages.flatMap((page) => page.missing ?? [])];
  const free = [...new Set(expected)].filter((name) => !taken.includes(name));
  const focus = [...$("pupils").querySelectorAll("select")].indexOf(document.activeElement);
  $("pupils").replaceChildren(...sheets.map((sheet) => row(editor, sheet, free, onOpen)));
  $("pupils").querySelectorAll("select")[focus]?.focus();
  $("absent").textContent = free.length ? text("absent", { names: free.join("; ") }) : "";
}

/** @param {import("./editor.js").Editor} editor @param {PupilSheet} sheet @param {string[]} free names @param {(sheet: PupilSheet) => void} onOpen */
function row(editor, sheet, free, onOpen) {
  const [score, place, name] = [pupilScore(sheet.puzzles), placeOf(sheet), sheet.puzzles[0]?.name];
  const crop =
    sheet.read._name_line && element("img", { src: `data:image/jpeg;base64,${sheet.read._name_line}`, alt: "" });
  const about = score.total ? [crop, nameChoice(editor, sheet, name, free)] : [whyUngraded(sheet)];
  const isDoubtful = !sheet.read.back && needsChecking(editor.session, sheet.page);
  const shown = (score.total ? `${score.marked}/${score.total}` : "–") + (isDoubtful ? " ⚠" : "");
  const open = button(shown, () => onOpen(sheet), `${place}: ${shown}`, "score");
  const cells = [[element("small", {}, place), ...about.filter(Boolean)], [open]];
  return element("tr", {}, ...cells.map((own) => element("td", {}, ...own)));
}

/** No handwriting is read, so the teacher picks the name. @param {import("./editor.js").Editor} editor @param {PupilSheet} sheet @param {string | undefined} name @param {string[]} free */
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
