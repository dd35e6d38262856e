// Serves one whole version of the site, so that it works offline. The build puts LISTING and keeping.js before this.
const SCOPE = self.registration.scope;
const CACHE = cacheName(SCOPE, LISTING);
const SHARED = `shared ${SCOPE}`;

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

// A version is installed whole or not at all. A browser ends a slow install, and the next visit goes on with it.
self.oninstall = (event) => event.waitUntil(keep(SCOPE, LISTING));
self.onactivate = (event) => event.waitUntil(activate());
self.onfetch = (event) => event.respondWith((event.request.method === "POST" ? takeShared : serve)(event.request));
