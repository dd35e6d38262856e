// The picture under the marks.
import * as api from "./api.js";
import { pause } from "./editor.js";
import { $ } from "./panel.js";

const RETRY_MS = 1500;

/**
 * It keeps trying while the server is down and the page `isWanted`.
 * @param {Session} session @param {Page} page @param {() => boolean} isWanted @param {(message: string) => void} tell
 */
export async function showPicture(session, page, isWanted, tell) {
  const photo = $("photo");
  URL.revokeObjectURL(photo.getAttribute("href"));
  photo.removeAttribute("href");
  tell("");
  while (page.unit && isWanted()) {
    try {
      const picture = (await isShowable(session.file, page)) ? session.file : await api.preview(session, page.page);
      if (!isWanted()) return;
      for (const [name, value] of Object.entries({
        href: URL.createObjectURL(picture),
        width: page.width,
        height: page.height,
      }))
        photo.setAttribute(name, value);
      return tell("");
    } catch (error) {
      if (isWanted()) tell(/** @type {Error} */ (error).message);
      if (!(error instanceof api.Offline)) return;
      await pause(RETRY_MS);
    }
  }
}

/** Only a JPEG is shown as it is: other formats may be transparent. Its type comes from its name, which may lie. @param {File} file @param {Page} page */
async function isShowable(file, page) {
  if (file.type !== "image/jpeg" || page.unit !== "px") return false;
  const bitmap = await createImageBitmap(file).catch(() => null);
  const fits = bitmap?.width === page.width && bitmap?.height === page.height;
  bitmap?.close();
  return fits;
}
