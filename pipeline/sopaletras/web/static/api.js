// Calls to the server.
import { language, text } from "./texts.js";

const BUSY_TRIES = 8;

/** The server could not be reached, or wants a new key, so the same call may work later. */
export class Offline extends Error {}

/** @param {string} route @param {FormData | object} body @param {RequestInit & {accept?: string}} options */
async function post(route, body, { accept = "*/*", signal } = {}) {
  const isForm = body instanceof FormData;
  const headers = {
    "Accept-Language": language,
    Accept: accept,
    ...(isForm ? {} : { "Content-Type": "application/json" }),
  };
  for (let tries = 1; ; tries++) {
    const reply = await fetch(`api/${route}`, {
      method: "POST",
      headers,
      signal,
      body: isForm ? body : JSON.stringify(body),
    }).catch(offline);
    if (reply.ok) return reply;
    if (reply.status !== 503 || tries === BUSY_TRIES) {
      const detail = await reply.json().then(
        (json) => json.detail,
        () => text("serverFault"),
      );
      throw new (reply.status === 503 || reply.status === 403 ? Offline : Error)(detail);
    }
    await new Promise((resolve) => setTimeout(resolve, 1000 * Number(reply.headers.get("Retry-After"))));
  }
}

/** @returns {never} */
function offline() {
  throw new Offline(text("offline"));
}

/** @param {Session} session @param {Record<string, any>} fields */
function form({ file, password }, fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries({ file, password, ...fields })) if (value) data.append(name, value);
  return data;
}

/**
 * Each page as soon as it is read.
 * @param {Session} session @param {{pages?: string, region?: string}} fields @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Page>}
 */
export async function* solve(session, fields, signal) {
  const route = session.isGrading && !fields.region ? "grade" : "solve";
  const reply = await post(route, form(session, { words: session.typed, marks: true, ...fields }), {
    accept: "application/x-ndjson",
    signal,
  });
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

/** @param {object} request @returns {Promise<Puzzle>} */
export const place = async (request) => (await post("place", request)).json();
/** @param {Session} session @param {number} page */
export const preview = async (session, page) => (await post("preview", form(session, { page }))).blob();
/** @param {Session} session @param {object[]} records @param {string} show */
export const draw = async (session, records, show) =>
  (await post("draw", form(session, { records: new Blob([JSON.stringify(records)]), show, upright: true }))).blob();
/** @param {"key" | "check" | "scores"} route @param {object[]} records */
export const report = async (route, records) => (await post(route, records)).blob();
