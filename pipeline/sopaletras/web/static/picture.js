// The picture under the marks.
import * as api from "./api.js";
import { $ } from "./dom.js";
import { Unavailable, pause } from "./failures.js";

const RETRY_MS = 1500;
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
  if (page.picture) return new Blob([Uint8Array.from(atob(page.picture), (byte) => byte.charCodeAt(0))]);
  return (await isShowable(session.file, page)) ? session.file : api.preview(session, page.page);
}

/** For the start screen. A protected PDF gets none. @param {Blob} picture */
async function thumbnailOf(picture) {
  const bitmap = await createImageBitmap(picture, { resizeWidth: THUMBNAIL_WIDTH, resizeQuality: "medium" });
  const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas.toDataURL("image/jpeg");
}

/** Only a JPEG is shown as it is: other formats may be transparent. Its type comes from its name, which may lie. @param {File} file @param {Page} page */
async function isShowable(file, page) {
  if (file.type !== "image/jpeg" || page.unit !== "px") return false;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) }); // its size needs no decoding
  await new Promise((resolve) => (image.onload = image.onerror = resolve));
  URL.revokeObjectURL(image.src);
  return image.naturalWidth === page.width && image.naturalHeight === page.height;
}
