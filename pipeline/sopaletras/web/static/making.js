// The dialogs in which a teacher makes a worksheet, and gives her class's names.
import * as api from "./api.js";
import { $, closing, element, onFiles } from "./dom.js";
import { text } from "./texts.js";
import { filesOf, makeAndKeep, showWorksheet } from "./worksheets.js";

const LETTER_COUNTRIES = ["US", "CA", "MX", "CL", "CO", "VE", "PH"];
const MAX_SEED = 2 ** 31;

/** Run it, and put what it says, or its error, in that element. @param {string} id @param {() => Promise<string>} action */
async function telling(id, action) {
  $(id).textContent = text("working");
  $(id).textContent = await action().catch((error) => error.message);
}

/** A box that takes the names from a file, or from a table that is pasted. @param {string} name that the ids start with */
function offerFile(name) {
  const take = (/** @type {File} */ file) => {
    $(`${name}-names`).value = "";
    $(`${name}-columns`).replaceChildren();
    telling(`${name}-message`, () => fill(name, file, "").catch((error) => offerColumns(name, file, error)));
  };
  $(`${name}-columns`).replaceChildren();
  $(`${name}-message`).textContent = "";
  $(`${name}-open`).onclick = () => $(`${name}-file`).click();
  onFiles(`${name}-file`, ([file]) => take(file));
  $(`${name}-names`).onpaste = (/** @type {ClipboardEvent} */ event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!pasted.includes("\t")) return;
    event.preventDefault();
    take(new File([pasted], "names.txt"));
  };
}

/** @param {string} name @param {File} file @param {string} columns that hold the names, if the teacher has said */
async function fill(name, file, columns) {
  const names = await api.names(file, columns);
  $(`${name}-names`).value = names.join("\n");
  return text("namesTaken", { count: names.length, names: names.join("; ") });
}

/** A box to tick for each column. A file with only one keeps its error. @param {string} name @param {File} file @param {Error} error */
async function offerColumns(name, file, error) {
  const columns = await api.columns(file);
  if (columns.length < 2) throw error;
  const onchange = () => {
    const ticked = [...$(`${name}-columns`).querySelectorAll(":checked")].map((box) => box.value);
    $(`${name}-names`).value = "";
    telling(`${name}-message`, async () => (ticked.length ? fill(name, file, ticked.join(",")) : text("tickColumns")));
  };
  const choice = (/** @type {string} */ cells, /** @type {number} */ at) =>
    element("label", { className: "choice" }, element("input", { type: "checkbox", value: at + 1, onchange }), cells);
  $(`${name}-columns`).replaceChildren(...columns.flatMap((cells, at) => (cells ? [choice(cells, at)] : [])));
  return text("tickColumns");
}

/** @param {Page[]} records whose puzzles are to be set again; with none, the words are typed @param {Record<string, any>} earlier choices, to begin from */
export function makeWorksheet(records, earlier = {}) {
  const form = $("make-form");
  const paper = LETTER_COUNTRIES.includes(navigator.language.slice(-2)) ? "letter" : "a4";
  form.reset();
  for (const field of form.elements)
    if (field.name in earlier) field[field.type === "checkbox" ? "checked" : "value"] = earlier[field.name];
  $("make-words").hidden = form.words.disabled = records.length > 0;
  $("make-keep").hidden = form.keep_grid.disabled = !records.length;
  offerFile("make");
  form.onsubmit = (/** @type {SubmitEvent} */ event) => {
    if (event.submitter !== $("make-it")) return;
    event.preventDefault();
    const given = Object.fromEntries(new FormData(form));
    const switches = { keep_grid: "keep_grid" in given, clues: "clues" in given };
    const seed = Math.floor(Math.random() * MAX_SEED);
    $("make-it").disabled = true;
    telling("make-message", async () => {
      if ($("make-columns").children.length && !given.pupils) return text("tickColumns");
      const { worksheet, files } = await makeAndKeep({ ...given, ...switches, records, seed, paper });
      $("maker").close();
      openWorksheet(worksheet, files);
      return "";
    }).then(() => ($("make-it").disabled = false));
  };
  $("maker").showModal();
}

/** To change one is to make another, since this one may have been handed out. @param {Worksheet} worksheet @param {{sheets: File, key: File}} [files] */
export async function openWorksheet(worksheet, files) {
  const { request } = worksheet;
  showWorksheet(worksheet, files ?? (await filesOf(worksheet)), () => makeWorksheet(request.records, request));
}

/** The names, or null if the dialog was dismissed. @param {string[]} names @returns {Promise<string[] | null>} */
export async function askRoster(names) {
  $("roster-names").value = names.join("\n");
  offerFile("roster");
  if ((await closing($("roster"))) !== "save") return null;
  const lines = $("roster-names").value.split("\n");
  return toldApart(lines.map((/** @type {string} */ line) => line.replace(/\s+/g, " ").trim()).filter(Boolean));
}

/** Pupils of one name are numbered, as on their worksheets. @param {string[]} names */
function toldApart(names) {
  const count = (/** @type {string} */ name, /** @type {string[]} */ among) =>
    among.filter((other) => other.toLowerCase() === name.toLowerCase()).length;
  return names.map((name, at) => (count(name, names) > 1 ? `${name} (${count(name, names.slice(0, at + 1))})` : name));
}
