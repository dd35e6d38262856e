// What makes the static site an app: its offline copy, and the files that other apps share with it.
import { startAfter } from "./device.js";
import { $ } from "./dom.js";
import { text } from "./texts.js";

/** The engine starts once its files are kept, so that they come down only once. Without a copy it still runs online. */
export function install() {
  startAfter(keepOffline().catch(() => ($("installing").textContent = text("notOffline"))));
}

async function keepOffline() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("service-worker.js");
  if (registration.active) return;
  workers.onmessage = ({ data }) => {
    $("installing").textContent = text("installing", { share: Math.floor(100 * data.downloaded) });
  };
  await new Promise((resolve, reject) => {
    workers.oncontrollerchange = resolve;
    const installing = registration.installing;
    installing?.addEventListener("statechange", () => installing.state === "redundant" && reject(new Error()));
  });
  workers.onmessage = null;
  $("installing").textContent = "";
}

export async function sharedFiles() {
  const name = `shared ${new URL(".", location.href)}`;
  if (!window.caches || !(await caches.has(name))) return [];
  const cache = await caches.open(name);
  const files = [];
  for (const request of await cache.keys()) {
    const content = await /** @type {Response} */ (await cache.match(request)).blob();
    const fileName = decodeURIComponent(request.url.split("/").pop() ?? "");
    files.push(new File([await content.arrayBuffer()], fileName, { type: content.type }));
  }
  await caches.delete(name);
  return files;
}
