// The start screen's recent work.
import { $, button, element, isSureToDelete } from "./dom.js";
import * as store from "./store.js";
import { text } from "./texts.js";

/** @param {(id: number) => void} onOpen */
export async function showRecent(onOpen) {
  const recent = await store.recent().catch(() => []);
  const forget = async (/** @type {Stored[]} */ works, /** @type {string} */ question) => {
    if (!(await isSureToDelete(question))) return;
    for (const { id } of works) await store.forget(id);
    showRecent(onOpen);
  };
  const card = (/** @type {Stored} */ work) => {
    const { id, name, thumbnail, progress } = work;
    const open = button("", () => onOpen(id), name, "card");
    open.append(thumbnail ? element("img", { src: thumbnail, alt: "" }) : element("i", {}), element("b", {}, name));
    if (progress) open.append(element("small", {}, text(progress.kind, progress)));
    if (progress?.total) open.append(element("progress", { max: progress.total, value: progress.found }));
    const remove = button("", () => forget([work], text("forgetOne", work)), text("delete", work), "icon close");
    return element("li", {}, open, remove);
  };
  $("recent").hidden = !recent.length;
  $("recent-list").replaceChildren(...recent.map(card));
  $("forget").onclick = () => forget(recent, text("forgetSure"));
}
