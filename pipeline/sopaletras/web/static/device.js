// The engine of the static site, in a worker on this device.
import { RETRY_MS, Unavailable, pause } from "./failures.js";
import { install, keepWaiting, resumeDownload, tell } from "./install.js";
import { language, text } from "./texts.js";

const MANY_PAGES = 10; // whose drawing is worth the seconds that a new worker takes to start
const LOOK_AGAIN_MS = 50;

/** @type {Map<number, {message: object, replies: ReadableStreamDefaultController}>} */
const waiting = new Map();
/** @type {Worker | null} */
let worker = null;
let lastId = 0;
/** @type {Promise<unknown>} */
let downloaded = Promise.resolve();

const isTooOld = () => !(window.OffscreenCanvas && window.DecompressionStream && "Tag" in WebAssembly);
export const isReady = () => document.body.dataset.engine === "ready";

/** Download the engine if need be, and start it. */
export function prepare() {
  if (isTooOld()) tell("tooOld");
  else downloaded = install().then(start);
}

/** Requests that an earlier worker left unanswered begin again. */
function start() {
  if (worker) return worker;
  const own = (worker = new Worker("engine/worker.js", { type: "module" }));
  // A script that did not come gives no message.
  own.onerror = ({ message }) => die(!message ? "noNetwork" : /SyntaxError/.test(message) ? "tooOld" : "engineDied");
  own.onmessage = ({ data }) => {
    if (data.diedOf) die(data.diedOf);
    else if (data.isReady) becomeReady();
    else waiting.get(data.id)?.replies.enqueue(data);
    if (data.isDone) waiting.delete(data.id);
  };
  for (const { message } of waiting.values()) own.postMessage(message);
  return own;
}

function becomeReady() {
  document.body.dataset.engine = "ready";
  tell("");
  keepWaiting([]); // or a photo that the phone cannot bear would be tried at every visit
}

function stop() {
  worker?.terminate();
  worker = null;
  delete document.body.dataset.engine;
}

/** Requests wait for files that did not come. Otherwise they fail, and the next starts a new worker. @param {string} cause */
function die(cause) {
  stop();
  if (cause === "noNetwork" || cause === "siteIncomplete") {
    tell(cause);
    return void setTimeout(start, RETRY_MS);
  }
  for (const { replies } of waiting.values())
    replies.error(new (cause === "tooOld" ? Error : Unavailable)(text(cause)));
  if (!waiting.size) tell(cause);
  waiting.clear();
}

/** Python cannot be interrupted, so its worker is replaced. @param {number} id */
function cancel(id) {
  waiting.get(id)?.replies.close();
  if (!waiting.delete(id)) return;
  stop();
  start();
}

/** @param {Asking} asking @param {number} id @returns {ReadableStream} */
function send({ route, fields, files }, id) {
  const message = { id, route, fields, files, lang: language };
  return new ReadableStream({
    start(replies) {
      start().postMessage(message);
      waiting.set(id, { message, replies });
    },
  });
}

/** @param {Asking} asking */
function drawsMany({ route, fields, files }) {
  const pages = route === "bind" ? files : route === "draw" ? /** @type {Page[]} */ (fields.records) : [];
  return pages.length >= MANY_PAGES;
}

/** Only a new worker gives back the memory that reading took. Without the offline copy, one would need the network. */
async function retire() {
  if (!navigator.serviceWorker?.controller) return;
  while (waiting.size) await pause(LOOK_AGAIN_MS);
  stop();
}

/** @type {Engine} */
export async function* ask(asking) {
  if (isTooOld()) throw new Error(text("tooOld"));
  resumeDownload();
  await new Promise((resolve) => {
    downloaded.then(resolve);
    asking.signal?.addEventListener("abort", resolve);
  });
  if (drawsMany(asking)) await retire();
  asking.signal?.throwIfAborted();
  const id = ++lastId;
  const replies = send(asking, id).getReader();
  asking.signal?.addEventListener("abort", () => cancel(id));
  try {
    for (let reply; (reply = (await replies.read()).value) && !reply.isDone;) {
      if (reply.detail) throw new Error(reply.detail);
      const file = reply.content && new Blob([reply.content], { type: reply.type });
      yield file?.type === "application/json" ? JSON.parse(await file.text()) : (file ?? JSON.parse(reply.json));
    }
    asking.signal?.throwIfAborted();
  } finally {
    waiting.delete(id);
  }
}
