// The engine of `sopa serve`, over HTTP.
import { Unavailable, pause } from "./failures.js";
import { language, text } from "./texts.js";

const BUSY_TRIES = 8;
const [FORBIDDEN, FAULT, BUSY] = [403, 500, 503];
const LINES = "application/x-ndjson";

/** @returns {never} */
function offline() {
  throw new Unavailable(text("offline"));
}

/** A form where there are files, and else JSON. Records alone go as an array. @param {Asking} asking */
function bodyOf({ route, fields, files }) {
  if (!files.length) return JSON.stringify(route === "make" ? fields : (fields.records ?? fields));
  const form = new FormData();
  for (const file of files) form.append("file", file);
  for (const [name, value] of Object.entries(fields))
    if (value) form.append(name, Array.isArray(value) ? new Blob([JSON.stringify(value)]) : value);
  return form;
}

/** @param {Asking} asking */
async function post(asking) {
  const request = {
    method: "POST",
    headers: { "Accept-Language": language, Accept: `${LINES}, */*` },
    body: bodyOf(asking),
    signal: asking.signal,
  };
  for (let tries = 1; ; tries++) {
    const reply = await fetch(`api/${asking.route}`, request).catch(offline);
    if (reply.ok) return reply;
    if (reply.status !== BUSY || tries === BUSY_TRIES) {
      const { detail } = await reply.json().catch(() => ({}));
      const mayMend = [FORBIDDEN, FAULT, BUSY].includes(reply.status) || !detail;
      throw new (mayMend ? Unavailable : Error)(detail ?? text("serverFault"));
    }
    await pause(1000 * Number(reply.headers.get("Retry-After")));
  }
}

/** @type {Engine} */
export async function* ask(asking) {
  const reply = await post(asking);
  const type = reply.headers.get("Content-Type") ?? "";
  if (!type.startsWith(LINES)) return yield await (type.includes("/json") ? reply.json() : reply.blob()).catch(offline);
  const reader = /** @type {ReadableStream} */ (reply.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; !(part = await reader.read().catch(offline)).done;) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const record of lines.map((line) => JSON.parse(line))) {
      if (record.detail) throw new Error(record.detail);
      yield record;
    }
  }
}
