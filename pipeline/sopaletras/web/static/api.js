// Calls to the server. XMLHttpRequest, since fetch cannot report an upload's progress.
import { language, text } from "./texts.js";

const BUSY_TRIES = 8;

function send(route, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `api/${route}`);
    request.responseType = "blob";
    request.setRequestHeader("Accept-Language", language);
    if (typeof body === "string") request.setRequestHeader("Content-Type", "application/json");
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Error(text("offline")));
    request.send(body);
  });
}

async function post(route, body, onProgress) {
  for (let tries = 1; ; tries++) {
    const reply = await send(route, body, onProgress);
    if (reply.status === 200) return reply.response;
    if (reply.status !== 503 || tries === BUSY_TRIES) {
      const detail = await reply.response.text().then((json) => JSON.parse(json).detail).catch(() => null);
      throw new Error(detail ?? text("offline"));
    }
    await new Promise((resolve) => setTimeout(resolve, 1000 * Number(reply.getResponseHeader("Retry-After"))));
  }
}

function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) data.append(name, value);
  return data;
}

const parsed = async (blob) => JSON.parse(await blob.text());

export const solve = (fields, onProgress) => post("solve", form(fields), onProgress).then(parsed);
export const place = (request) => post("place", JSON.stringify(request)).then(parsed);
export const preview = (fields) => post("preview", form(fields));
export const draw = (fields, records) => post("draw", form({ ...fields, records: new Blob([JSON.stringify(records)]) }));
