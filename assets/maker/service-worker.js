// Keeps one whole release of the page for use offline. The build puts RELEASE above this line.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `kitgen ${worker.registration.scope} `;
const CACHE = FAMILY + RELEASE.name;
const PAGE = new URL("index.html", worker.registration.scope).href;
const PATIENCE = 4000; // milliseconds that a weak connection gets to bring a newer page

worker.addEventListener("install", (event) => event.waitUntil(fetchRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (address === PAGE || address === worker.registration.scope) {
    event.respondWith(newestPage(request));
  } else if (address.startsWith(`${worker.registration.scope}${RELEASE.name}/`)) {
    event.respondWith(fromRelease(request));
  }
});

/** Fetch every usual file, or fail and leave the release before in place. */
async function fetchRelease() {
  const cache = await caches.open(CACHE);
  const channel = new BroadcastChannel(worker.registration.scope);
  const total = Object.values(RELEASE.sizes).reduce((sum, size) => sum + size);
  let [done, told] = [0, 0];
  const counted = () =>
    new TransformStream({
      transform(/** @type {Uint8Array} */ chunk, queue) {
        queue.enqueue(chunk);
        done += chunk.length;
        if (done - told > total / 100) channel.postMessage((told = done) / total);
      },
    });
  const keep = async (/** @type {string} */ address, /** @type {RequestCache} */ freshness) => {
    const response = await fetch(address, { cache: freshness });
    if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
    // A new Response forgets any redirect, which a browser would refuse for the page.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    await cache.put(address, new Response(response.body.pipeThrough(counted()), { headers }));
  };
  const files = Object.keys(RELEASE.sizes).map((address) => keep(address, "default"));
  await Promise.all([keep(PAGE, "no-cache"), ...files]);
  await worker.skipWaiting();
}

async function dropOlderReleases() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function newestPage(request) {
  const kept = await caches.match(PAGE, { cacheName: CACHE });
  const signal = AbortSignal.timeout(PATIENCE);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual", signal });
  if (!kept) return fresh;
  return fresh.then((response) => (response.status >= 400 ? kept : response)).catch(() => kept);
}

/**
 * A release's files never change, so a rarer one is kept from the first time that it is fetched.
 * @param {Request} request
 */
async function fromRelease(request) {
  const kept = await caches.match(request.url, { cacheName: CACHE });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) {
    const copy = response.clone();
    caches
      .open(CACHE)
      .then((cache) => cache.put(request.url, copy))
      .catch(() => {});
  }
  return response;
}
