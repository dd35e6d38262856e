// A class's sheets, gathered before they are graded: many files at once, or one photo after another.
import { $, isSureToDelete, onFiles } from "./dom.js";
import * as store from "./store.js";
import { text } from "./texts.js";

/** @type {File[]} */
let sheets = [];
/** @type {File | undefined} */
let blank;
const restored = store.tray().then(
  (kept) => (sheets = kept),
  () => {},
);

/** @param {File} a @param {File} b */
const byName = (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true });

function show() {
  $("tray-count").textContent = sheets.length ? text("trayCount", { count: sheets.length }) : text("trayEmpty");
  $("tray-blank").textContent = blank ? text("blankChosen", blank) : text("chooseBlank");
  $("tray-grade").disabled = $("tray-empty").disabled = !sheets.length;
  if (!$("tray").open) $("tray").showModal();
}

/** @param {File[]} files */
export async function addToTray(files) {
  await restored;
  for (const file of [...files].sort(byName)) store.putInTray(file, sheets.push(file)).catch(() => {});
  show();
}

export async function emptyTray() {
  [sheets, blank] = [[], undefined];
  await store.emptyTray().catch(() => {});
}

/** @param {(sheets: File[], blank?: File) => void} onGrade */
export function setUpTray(onGrade) {
  $("grade").onclick = () => restored.then(show);
  $("tray-camera").onclick = () => $("sheet-camera").click();
  $("tray-choose").onclick = () => $("sheets").click();
  $("tray-blank").onclick = () => $("blank").click();
  $("tray-empty").onclick = async () => (await isSureToDelete(text("emptySure"))) && emptyTray().then(show);
  $("tray-grade").onclick = () => {
    $("tray").close();
    onGrade(sheets, blank);
  };
  onFiles("sheets", addToTray);
  onFiles("sheet-camera", addToTray);
  onFiles("blank", ([file]) => {
    blank = file;
    show();
  });
}
