// Files come into a class, and leave it. One is counted only once the browser has stored it.
import { newId } from "./editor.js";
import { newSession } from "./opening.js";
import * as store from "./store.js";
import { text } from "./texts.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @param {string} typed words, that take the place of the sheets' lists */
export function newClass(typed = "") {
  const name = `${text("classFile")} ${new Date().toLocaleDateString("sv")}`;
  return newSession({ name, typed, isGrading: true, isAtTable: true, start: { name } });
}

/** @param {Editor} editor @param {File} file @returns {Promise<Part>} */
async function stored({ session }, file) {
  const id = `${newId()}/`;
  await store.putPart(session.id, id, file).catch(() => Promise.reject(new Error(file.name)));
  return { id, name: file.name };
}

/** @param {Editor} editor @param {string[]} names */
const tellUnstored = (editor, names) =>
  editor.onError(
    "files",
    names.length ? `${text("notAdded", { names: names.join(", ") })} ${text("storageFull")}` : "",
  );

/** Whether all were stored. @param {Editor} editor @param {File[]} files @param {Page} [retaken] the sheet whose place they take */
export async function addSheets(editor, files, retaken) {
  /** @type {string[]} */
  const unstored = [];
  const name = retaken?.puzzles.length === 1 ? retaken.puzzles[0].name : undefined;
  for (const file of [...files].sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }))) {
    const part = await stored(editor, file).catch(() => void unstored.push(file.name));
    if (!part) continue;
    const first = { page: `${part.id}1`, puzzle: `${part.id}1.0` };
    editor.edit("addFile", [first], { part, after: retaken?.part?.id, removes: retaken?.id, name });
  }
  tellUnstored(editor, unstored);
  return !unstored.length;
}

/** @param {Editor} editor @param {string} id of a sheet, or of a file that has none */
export const removeSheet = (editor, id) => editor.edit("removeSheet", [], { removes: id });

/** @param {Editor} editor @param {Partial<Layout>} changes */
export const changeClass = (editor, changes) => editor.edit("class", [], { changes });

/** @param {Editor} editor @param {File} file @param {Partial<Part>} known what its saved worksheet says of it */
export const addBlank = (editor, file, known = {}) =>
  stored(editor, file).then(
    (part) => changeClass(editor, { blank: { ...part, ...known } }),
    () => tellUnstored(editor, [file.name]),
  );
