// Keeps one whole version of the site, so that it works offline. The build puts VERSION and FILES before this.
const SCOPE = self.registration.scope;
const CACHE = `${SCOPE} ${VERSION}`;
const SHARED = `shared ${SCOPE}`;

/** A version is installed whole or not at all. Each file is checked against the build's hash of it. */
async function install() {
  const cache = await caches.open(CACHE);
  const total = FILES.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  const count = (bytes) => tell({ downloaded: (done += bytes) / total });
  await Promise.all(FILES.map((file) => keep(cache, file, count)));
}

async function keep(cache, { path, hash }, count) {
  const reply = await fetch(path, { cache: "no-cache" });
  const parts = [];
  const reader = reply.body.getReader();
  for (let part; !(part = await reader.read()).done; count(part.value.length)) parts.push(part.value);
  const content = new Blob(parts);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  if (btoa(String.fromCharCode(...digest)) !== hash) throw new Error(`${path} is of another version`);
  await cache.put(path, new Response(content, { headers: { "Content-Type": reply.headers.get("Content-Type") } }));
}

async function tell(message) {
  for (const page of await self.clients.matchAll({ includeUncontrolled: true })) page.postMessage(message);
}

/** This runs only once no page of the version before is open. Saved work is in the database, and is not touched. */
async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(`${SCOPE} `) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

/** Files that another app has shared wait for the page, which opens next. */
async function takeShared(request) {
  const cache = await caches.open(SHARED);
  for (const [at, file] of (await request.formData()).getAll("file").entries())
    await cache.put(`shared/${at}/${encodeURIComponent(file.name)}`, new Response(file));
  return Response.redirect(SCOPE, 303);
}

async function serve(request) {
  const path = new URL(request.url).pathname.endsWith("/") ? "index.html" : request.url;
  return (await caches.match(path, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(activate());
self.onfetch = (event) => event.respondWith((event.request.method === "POST" ? takeShared : serve)(event.request));
