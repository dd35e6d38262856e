// What makes the static site an app: its offline copy, and the files that wait for it.
import { $ } from "./dom.js";
import { RETRY_MS, pause } from "./failures.js";
import { Incomplete, keep } from "./keeping.js";
import { text } from "./texts.js";

const SCOPE = new URL(".", location.href).href;
const WAITING = `shared ${SCOPE}`; // the service worker puts there what other apps share
let download = new AbortController();
let resume = () => {};
/** @type {Promise<unknown>} */
let writing = Promise.resolve();

/** How the reader's arrival stands. @param {string} key of a sentence, or none @param {object} [values] */
export function tell(key, values) {
  $("installing").textContent = key && text(key, values);
  $("resume").hidden = key !== "downloadStopped";
}

export const stopDownload = () => download.abort();
export const resumeDownload = () => resume();

/** The engine starts once its files are kept, so that they come down only once. Without a copy it still runs online. */
export async function install() {
  const isKept = await keepOffline().then(
    () => true,
    () => false,
  );
  delete document.body.dataset.downloading;
  tell("");
  $("offline").textContent = text(isKept ? "readyOffline" : "notOffline");
}

async function keepOffline() {
  const workers = navigator.serviceWorker;
  const earlier = await workers.getRegistration();
  if (earlier?.active && earlier.scope === SCOPE) return;
  // The page downloads it, since a browser ends a service worker that takes long.
  while (!(await tryDownload()));
  const { installing } = await workers.register("service-worker.js");
  await new Promise((resolve, reject) => {
    if (workers.controller?.scriptURL.startsWith(SCOPE)) resolve(null);
    workers.oncontrollerchange = resolve;
    installing?.addEventListener("statechange", () => installing.state === "redundant" && reject(new Error()));
  });
}

/** Whether it is all there. If not, this returns when it is time to try again. */
async function tryDownload() {
  const { signal } = download;
  document.body.dataset.downloading = "";
  try {
    const listing = await (await fetch("files.json", { cache: "no-cache", signal })).json();
    await keep(SCOPE, listing, signal, (share) => tell("installing", { share: Math.floor(100 * share) }));
    return true;
  } catch (error) {
    if (signal.aborted) await stopped();
    else if (error instanceof TypeError) tell("noNetwork");
    else if (error instanceof Incomplete || error instanceof SyntaxError) tell("siteIncomplete");
    else throw error;
    if (!signal.aborted) await pause(RETRY_MS);
    return false;
  }
}

async function stopped() {
  delete document.body.dataset.downloading;
  tell("downloadStopped");
  await new Promise((resolve) => (resume = () => resolve(null)));
  download = new AbortController();
}

/** Files that the reader has not come for yet outlast a reload. @param {File[]} files none, once it has */
export function keepWaiting(files) {
  async function write() {
    await caches.delete(WAITING);
    for (const [at, file] of files.entries())
      await (await caches.open(WAITING)).put(`shared/${at}/${encodeURIComponent(file.name)}`, new Response(file));
  }
  writing = writing.then(write).catch(() => {});
}

/** Those, or the ones that another app has shared. */
export async function waitingFiles() {
  if (!window.caches || !(await caches.has(WAITING))) return [];
  const cache = await caches.open(WAITING);
  const files = [];
  for (const request of await cache.keys()) {
    const content = await /** @type {Response} */ (await cache.match(request)).blob();
    const fileName = decodeURIComponent(request.url.split("/").pop() ?? "");
    files.push(new File([await content.arrayBuffer()], fileName, { type: content.type }));
  }
  keepWaiting([]);
  return files;
}
