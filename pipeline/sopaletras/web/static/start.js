// The start screen's recent work.
import { $, button, element, isSureToDelete } from "./dom.js";
import * as store from "./store.js";
import { text } from "./texts.js";

/** @param {(work: Stored | Worksheet) => void} onOpen */
export async function showRecent(onOpen) {
  const recent = await store.recent().catch(() => []);
  const forget = async (/** @type {{id: number}[]} */ works, /** @type {string} */ question) => {
    if (!(await isSureToDelete(question))) return;
    for (const { id } of works) await store.forget(id);
    showRecent(onOpen);
  };
  const card = (/** @type {Stored | Worksheet} */ work) => {
    const { name, thumbnail, progress } = work;
    const open = button("", () => onOpen(work), name, "card");
    open.append(thumbnail ? element("img", { src: thumbnail, alt: "" }) : element("i", {}), element("b", {}, name));
    if (progress) open.append(element("small", {}, text(progress.kind, { count: progress.total, ...progress })));
    if (progress?.total) open.append(element("progress", { max: progress.total, value: progress.found }));
    const remove = button("", () => forget([work], text("forgetOne", work)), text("delete", work), "icon close");
    return element("li", {}, open, remove);
  };
  $("recent").hidden = !recent.length;
  $("recent-list").replaceChildren(...recent.map(card));
  $("forget").onclick = () => forget(recent, text("forgetSure"));
}
