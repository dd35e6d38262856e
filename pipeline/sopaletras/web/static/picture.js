// The picture under the marks.
import * as api from "./api.js";
import { $ } from "./dom.js";
import { RETRY_MS, Unavailable, pause } from "./failures.js";
import { reduced } from "./reducing.js";
import { sourceOf } from "./store.js";

const MAX_PIXELS = 5_000_000;
const JPEG = { type: "image/jpeg", quality: 0.92 };
const THUMBNAIL_WIDTH = 240; // pixels

/**
 * It keeps trying while the engine is away and the page `isWanted`.
 * @param {Session} session @param {Page} page @param {() => boolean} isWanted @param {(message: string) => void} tell
 */
export async function showPicture(session, page, isWanted, tell) {
  const photo = $("photo");
  URL.revokeObjectURL(photo.getAttribute("href"));
  photo.removeAttribute("href");
  tell("");
  while (page.unit && isWanted()) {
    try {
      const picture = await pictureOf(session, page);
      if (!isWanted()) return;
      for (const [name, value] of Object.entries({
        href: URL.createObjectURL(picture),
        width: page.width,
        height: page.height,
      }))
        photo.setAttribute(name, value);
      if (!session.password) session.thumbnail ??= await thumbnailOf(picture).catch(() => undefined);
      return tell("");
    } catch (error) {
      if (isWanted()) tell(/** @type {Error} */ (error).message);
      if (!(error instanceof Unavailable)) return;
      await pause(RETRY_MS);
    }
  }
}

/** @param {Session} session @param {Page} page @returns {Promise<Blob>} */
async function pictureOf(session, page) {
  if (page.picture) return new Blob([fromBase64(page.picture)]);
  const source = await sourceOf(session, page);
  const isLone = page.unit === "px" && page.total === 1;
  const own = isLone && (await reduced(source.file, MAX_PIXELS).catch(() => null));
  // A browser may not open it, or may turn it otherwise than the engine did.
  const picture =
    own && String(own.size) === String([page.width, page.height]) && (await own.canvas.convertToBlob(JPEG));
  if (own) own.canvas.width = 0;
  return picture || api.preview(source, page.number);
}

/** @param {string} content */
export const fromBase64 = (content) => Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));

/** For the start screen. A protected PDF gets none. @param {Blob} picture */
export async function thumbnailOf(picture) {
  const bitmap = await createImageBitmap(picture, { resizeWidth: THUMBNAIL_WIDTH, resizeQuality: "medium" });
  const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas.toDataURL("image/jpeg");
}
