// Elements and dialogs. Whatever a user or a file supplies is only ever set as text.
import { text } from "./texts.js";

/** @param {string} id @returns {any} */
export const $ = (id) => document.getElementById(id);

/** @param {string} name @param {object} properties @param {(Node | string)[]} children @returns {any} */
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** @param {string} content @param {(event: MouseEvent) => void} onclick @returns {HTMLButtonElement} */
export function button(content, onclick, label = "", className = "") {
  const made = element("button", { type: "button", onclick, className }, content);
  if (label) made.setAttribute("aria-label", label);
  return made;
}

/** @param {string} id @param {string[]} labels @param {number} chosen */
export function showChoices(id, labels, chosen) {
  $(id).replaceChildren(...labels.map((label, index) => new Option(label, String(index), false, index === chosen)));
}

/** Calls back with the files that are chosen, even if they are the same again. @param {string} id @param {(files: File[]) => unknown} take */
export function onFiles(id, take) {
  $(id).onchange = () => {
    if ($(id).files.length) take([...$(id).files]);
    $(id).value = "";
  };
}

/** Show a dialog, and give the value of the button that closed it. @param {HTMLDialogElement} dialog @returns {Promise<string>} */
export function closing(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** @param {string} question */
export async function isSureToDelete(question) {
  $("sure-question").textContent = question;
  return (await closing($("sure"))) === "yes";
}

/**
 * What was typed or picked, or null if the dialog was dismissed.
 * @param {string} label @param {string} value @param {{pattern?: string, type?: string, required?: boolean, choices?: string[]}} options
 */
export async function ask(label, value, { pattern = ".*\\S.*", type = "text", required = true, choices = [] } = {}) {
  const pick = (/** @type {string} */ choice) => {
    $("editor-input").value = choice;
    $("editor").close("save");
  };
  $("editor-label").textContent = label;
  Object.assign($("editor-input"), { value, pattern, type, required });
  $("choices").replaceChildren(...choices.map((choice) => button(choice, () => pick(choice))));
  const answered = closing($("editor"));
  $("editor-input").select();
  const isSaved = (await answered) === "save";
  const typed = $("editor-input").value;
  return isSaved ? (type === "password" ? typed : typed.trim()) : null;
}

/** @typedef {{message: string, onDismiss?: () => void, onShow?: () => void, place?: string, onNext?: () => void}} Alert */

let shownAlerts = "";

/** A line for each. The same ones are left in place, or a screen reader would say them again. @param {Alert[]} alerts */
export function showAlerts(alerts, subject = "") {
  const content = JSON.stringify([subject, alerts]);
  if (content === shownAlerts) return;
  shownAlerts = content;
  const line = (/** @type {Alert} */ { message, onDismiss, onShow, place = "", onNext }) => {
    const words = onShow ? button(message, onShow, "", "link") : element("span", {}, message);
    const next = onNext ? [button(`${place} ›`, onNext, text("nextWarning", { place }), "quiet")] : [];
    return element(
      "p",
      {},
      words,
      ...next,
      ...(onDismiss ? [button("", onDismiss, text("dismiss"), "icon close")] : []),
    );
  };
  $("alert").replaceChildren(...alerts.map(line));
}
