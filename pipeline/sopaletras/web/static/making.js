// The dialogs in which a teacher makes a worksheet, and gives her class's names.
import * as api from "./api.js";
import { $, closing, onFiles } from "./dom.js";
import { saveFile } from "./downloads.js";
import { text } from "./texts.js";

const LETTER_COUNTRIES = ["US", "CA", "MX", "CL", "CO", "VE", "PH"];
const MAX_SEED = 2 ** 31;

/** Run it, and put its error, if any, in that element. @param {string} id @param {() => Promise<unknown>} action */
async function telling(id, action) {
  $(id).textContent = text("working");
  try {
    await action();
    $(id).textContent = "";
  } catch (error) {
    $(id).textContent = /** @type {Error} */ (error).message;
  }
}

/** A button that fills a box with the names in a file. @param {string} name that the ids start with */
function offerFile(name) {
  $(`${name}-open`).onclick = () => $(`${name}-file`).click();
  onFiles(`${name}-file`, ([file]) =>
    telling(`${name}-message`, async () => ($(`${name}-names`).value = (await api.names(file)).join("\n"))),
  );
}

/** @param {Page[]} records whose puzzles are to be set again; with none, the words are typed */
export function makeWorksheet(records) {
  const seed = Math.floor(Math.random() * MAX_SEED); // one for the sheets and their key
  const form = $("make-form");
  const paper = LETTER_COUNTRIES.includes(navigator.language.slice(-2)) ? "letter" : "a4";
  $("make-words").hidden = form.words.disabled = records.length > 0;
  $("make-keep").hidden = form.keep_grid.disabled = !records.length;
  $("make-message").textContent = "";
  offerFile("make");
  form.onsubmit = (/** @type {SubmitEvent} */ event) => {
    const part = /** @type {HTMLButtonElement} */ (event.submitter).value;
    if (!part) return;
    event.preventDefault();
    const given = Object.fromEntries(new FormData(form));
    const switches = { keep_grid: "keep_grid" in given, clues: "clues" in given };
    const pupils = switches.keep_grid ? "" : given.pupils;
    const name = text(part === "key" ? "keyFile" : "sheetFile");
    telling("make-message", async () =>
      saveFile(await api.make({ ...given, ...switches, pupils, records, seed, part, paper }), name),
    );
  };
  $("maker").showModal();
}

/** The names, or null if the dialog was dismissed. @param {string[]} names @returns {Promise<string[] | null>} */
export async function askRoster(names) {
  $("roster-names").value = names.join("\n");
  offerFile("roster");
  if ((await closing($("roster"))) !== "save") return null;
  const lines = $("roster-names").value.split("\n");
  return lines.map((/** @type {string} */ line) => line.replace(/\s+/g, " ").trim()).filter(Boolean);
}
