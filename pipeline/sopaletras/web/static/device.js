// The engine of the static site, in a worker on this device.
import { Unavailable } from "./failures.js";
import { language, text } from "./texts.js";

/** @type {Map<number, {message: object, replies: ReadableStreamDefaultController}>} */
const waiting = new Map();
/** @type {Worker | null} */
let worker = null;
let lastId = 0;
/** @type {Promise<unknown>} */
let downloaded = Promise.resolve();

/** @param {Promise<unknown>} download of the engine's files, which the worker must wait for */
export function startAfter(download) {
  downloaded = download.then(start);
}

/** Requests that an earlier worker left unanswered begin again. */
function start() {
  if (worker) return worker;
  const own = (worker = new Worker("engine/worker.js", { type: "module" }));
  own.onerror = die;
  own.onmessage = ({ data }) => {
    if (data.hasDied) die();
    else if (data.isReady) document.body.dataset.engine = "ready";
    else waiting.get(data.id)?.replies.enqueue(data);
  };
  for (const { message } of waiting.values()) own.postMessage(message);
  return own;
}

function stop() {
  worker?.terminate();
  worker = null;
  delete document.body.dataset.engine;
}

/** The next request starts a new worker. */
function die() {
  stop();
  for (const { replies } of waiting.values()) replies.error(new Unavailable(text("engineDied")));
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

/** @type {Engine} */
export async function* ask(asking) {
  await downloaded;
  asking.signal?.throwIfAborted();
  const id = ++lastId;
  const replies = send(asking, id).getReader();
  asking.signal?.addEventListener("abort", () => cancel(id));
  try {
    for (let reply; (reply = (await replies.read()).value) && !reply.isDone;) {
      if (reply.detail) throw new Error(reply.detail);
      if (reply.hasRead) asking.onRead?.();
      else yield reply.json ? JSON.parse(reply.json) : new Blob([reply.content], { type: reply.type });
    }
    asking.signal?.throwIfAborted();
  } finally {
    waiting.delete(id);
  }
}
