// A file leaves by the device's own share sheet where there is one, since an installed app may not save a link's file.
import { $ } from "./dom.js";

const KEEP_MS = 60_000;

/** @param {File} file */
export const canShare = (file = new File([], "answers.jpg", { type: "image/jpeg" })) =>
  Boolean(navigator.canShare?.({ files: [file] }));

/** @param {Blob} blob @param {string} name */
export function saveFile(blob, name) {
  const file = new File([blob], name, { type: blob.type.split(";")[0] });
  if (canShare(file)) share(file);
  else download(file);
}

/** @param {File} file */
function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}

/**
 * A browser shares only soon after a tap, so a file that took long to make needs one more.
 * A computer's share sheet may have no way to save, so that is offered once it is closed.
 * @param {File} file
 */
async function share(file) {
  const refusal = await navigator.share({ files: [file] }).catch((error) => error.name);
  if (!refusal || (refusal === "AbortError" && matchMedia("(pointer: coarse)").matches)) return;
  $("ready-name").textContent = file.name;
  $("ready-share").onclick = () => share(file);
  $("ready-save").onclick = () => download(file);
  $("ready").showModal();
}
