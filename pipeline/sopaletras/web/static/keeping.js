// Downloads a version of the static site into the browser's cache. The page does it first, and the service worker later.

/** A host's own types are not kept, since a wrong one would outlast its mending. @type {Record<string, string>} */
const TYPES = {
  css: "text/css",
  html: "text/html",
  jpg: "image/jpeg",
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

/** The host lacks a file, or has that of another version. */
export class Incomplete extends Error {}

/** @param {string} scope the site's address @param {Listing} listing */
export const cacheName = (scope, { version }) => `${scope} ${version}`;

/**
 * It goes on from the files that an earlier try has kept. Each is checked against the build's hash of it.
 * @param {string} scope @param {Listing} listing @param {AbortSignal} [signal] @param {(share: number) => void} [onProgress]
 */
export async function keep(scope, listing, signal, onProgress) {
  const cache = await caches.open(cacheName(scope, listing));
  const total = listing.files.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  const count = (/** @type {number} */ bytes) => onProgress?.((done += bytes) / total);
  const tries = listing.files.map(async (file) => {
    if (await cache.match(file.path)) return count(file.bytes);
    const headers = { "Content-Type": TYPES[file.path.replace(/.*\./, "")] ?? "application/octet-stream" };
    await cache.put(file.path, new Response(await download(file, count, signal), { headers }));
  });
  for (const own of await Promise.allSettled(tries)) if (own.status === "rejected") throw own.reason;
}

/** @param {Listing["files"][number]} file @param {(bytes: number) => void} count @param {AbortSignal} [signal] */
async function download({ path, hash }, count, signal) {
  const reader = (await fetch(path, { cache: "no-cache", signal })).body?.getReader();
  const parts = [];
  for (let part; (part = (await reader?.read())?.value); count(part.length)) parts.push(part);
  const content = new Blob(parts);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  if (btoa(String.fromCharCode(...digest)) !== hash) throw new Incomplete(path);
  return content;
}
