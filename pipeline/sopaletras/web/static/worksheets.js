// A worksheet that was made: it is kept with its key and its names, shown before it is printed, and found by its class.
import * as api from "./api.js";
import { $ } from "./dom.js";
import { fromBase64, thumbnailOf } from "./picture.js";
import { saveFile } from "./sharing.js";
import * as store from "./store.js";
import { text } from "./texts.js";

const SAME_GRID = 0.55; // the share of equal cells

/** Its files are those that are handed out, whatever a later release would make of the same words. @param {object} request */
export async function makeAndKeep(request) {
  const { sheets, key, title, ...facts } = await api.make(request);
  const asPdf = (/** @type {string} */ content, /** @type {string} */ name) =>
    new File([fromBase64(content)], text(name, { title }), { type: "application/pdf" });
  const files = { sheets: asPdf(sheets, "sheetFile"), key: asPdf(key, "keyFile") };
  const thumbnail = await thumbnailOf(await api.preview({ file: files.sheets }, 1));
  const progress = { kind: "sheetsMade", count: facts.grids.length };
  /** @type {Worksheet} */
  const worksheet = { id: Date.now(), name: title, request, thumbnail, progress, ...facts };
  const fault = await store.saveWorksheet(worksheet, files).catch(() => text("notKept"));
  return { worksheet: { ...worksheet, remarks: [fault, worksheet.remarks].join("\n").trim() }, files };
}

/** @param {Worksheet} worksheet */
export async function filesOf({ id }) {
  const [sheets, key] = await Promise.all(["sheets", "key"].map((name) => store.partOf(id, name)));
  return { sheets: sheets.file, key: key.file };
}

/** @param {Worksheet} worksheet @param {{sheets: File, key: File}} files @param {() => void} onChange */
export function showWorksheet({ name, grids, remarks }, { sheets, key }, onChange) {
  let number = 1;
  async function turn(/** @type {number} */ step) {
    const own = (number += step);
    $("worksheet-page").textContent = text("pageOf", { number, total: grids.length });
    $("worksheet-previous").disabled = number === 1;
    $("worksheet-next").disabled = number === grids.length;
    URL.revokeObjectURL($("worksheet-picture").src);
    $("worksheet-picture").removeAttribute("src");
    const picture = await api.preview({ file: sheets }, number);
    if (own === number && $("worksheet").open) $("worksheet-picture").src = URL.createObjectURL(picture);
  }
  const turning = (/** @type {number} */ step) => () =>
    turn(step).catch((error) => ($("worksheet-remarks").textContent = error.message));
  $("worksheet-name").textContent = name;
  $("worksheet-remarks").textContent = remarks;
  $("worksheet-pager").hidden = grids.length < 2;
  $("worksheet-previous").onclick = turning(-1);
  $("worksheet-next").onclick = turning(1);
  $("worksheet-sheets").onclick = () => saveFile(sheets, sheets.name);
  $("worksheet-key").onclick = () => saveFile(key, key.name);
  $("worksheet-change").onclick = onChange;
  $("worksheet").showModal();
  turning(0)();
}

/** @param {string[]} made @param {string[]} read */
function isSameGrid(made, read) {
  const cells = made.flatMap((row, at) => [...row].map((letter, column) => letter === [...(read[at] ?? "")][column]));
  return cells.filter(Boolean).length >= SAME_GRID * cells.length;
}

/** The saved one that most of these were printed from, and of equals the newest. @param {Puzzle[]} puzzles */
export async function worksheetOf(puzzles) {
  const saved = (await store.recent()).filter((work) => "grids" in work);
  const counts = saved.map(
    ({ grids }) => puzzles.filter(({ grid }) => grids.some((own) => isSameGrid(own, grid))).length,
  );
  return saved[counts.indexOf(Math.max(...counts, 1))];
}
