// Keeps a release of the page for use offline, and moves to a newer one only once that is whole.
// Each release has a cache. A file is kept under its address and digest, and the page comes last.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const FAMILY = `kitgen ${SCOPE} `;
const PAGE = `${SCOPE}index.html`;
const PATIENCE = 4000; // milliseconds that a visit waits for an update, which then goes on behind it
const LONGEST_UPDATE = 300_000;

/** @type {Promise<void> | undefined} */
let updating;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (address === PAGE || address === SCOPE) event.respondWith(newestPage(event));
  else if (address.startsWith(`${SCOPE}app-`)) event.respondWith(keptOrFetched(event.request));
});
worker.addEventListener("message", (event) => event.waitUntil(sayIfKept(event)));

const kept = (/** @type {string} */ address) => caches.match(address, { ignoreSearch: true });

/** @param {Request} request */
const keptOrFetched = async (request) => (await kept(request.url)) ?? fetch(request);

/** @param {FetchEvent} event */
async function newestPage(event) {
  if (await kept(PAGE)) await updateBriefly(event);
  return (await kept(PAGE)) ?? fetch(event.request);
}

/** Answer a page that asks to be kept. @param {ExtendableMessageEvent} event */
async function sayIfKept(event) {
  await ((await kept(PAGE)) ? updateBriefly(event) : update());
  event.ports[0]?.postMessage(Boolean(await kept(PAGE)));
}

/** @param {ExtendableEvent} event */
function updateBriefly(event) {
  const updated = update();
  event.waitUntil(updated);
  return Promise.race([updated, new Promise((waited) => setTimeout(waited, PATIENCE))]);
}

/** If the host is out of reach, or any file is wrong, the release before stays in use. */
function update() {
  return (updating ??= keepNewestRelease(AbortSignal.timeout(LONGEST_UPDATE))
    .catch(() => {})
    .finally(() => (updating = undefined)));
}

/** @param {AbortSignal} signal */
async function keepNewestRelease(signal) {
  // A listing that stalls must not hold up the updates of later visits.
  const soon = AbortSignal.timeout(5 * PATIENCE);
  const listing = await fetch("release.json", { cache: "no-store", signal: soon });
  const release = /** @type {Release} */ (await listing.json());
  const files = Object.entries(release.files);
  const cache = await caches.open(FAMILY + release.name);
  const family = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  const requests = await Promise.all(family.map(async (name) => (await caches.open(name)).keys()));
  const held = requests.flat().map(({ url }) => url);

  async function keep(/** @type {string} */ address, /** @type {string} */ integrity) {
    const key = `${address}?${integrity}`;
    if (await cache.match(key)) return;
    const same = held.find((other) => other.endsWith(`?${integrity}`));
    const copy = same ? await caches.match(same) : undefined;
    await cache.put(key, copy ?? (await checked(address, integrity, signal)));
  }

  const wasKept = (/** @type {string} */ name) =>
    held.some((key) => new URL(key).pathname.endsWith(`/${name}`));
  const wanted = files.filter(([name, { rare }]) => !rare || wasKept(name));
  await Promise.all(
    wanted.map(([name, { integrity }]) => keep(`${SCOPE}${release.name}/${name}`, integrity)),
  );
  await keep(PAGE, release.page);
  await Promise.all(family.filter((name) => name !== FAMILY + release.name).map(retire));
}

/** @param {string} address @param {string} integrity @param {AbortSignal} signal */
async function checked(address, integrity, signal) {
  // The browser's own cache may be holding a wrong reply from before.
  const response = await fetch(address, { integrity, signal }).catch(() =>
    fetch(address, { integrity, signal, cache: "reload" }),
  );
  // A new Response forgets any redirect, which a browser would refuse for the page.
  return new Response(await response.blob());
}

/** Drop an older release's page at once, and its files later, when no open page holds its lock. */
async function retire(/** @type {string} */ name) {
  const cache = await caches.open(name);
  if (await cache.delete(PAGE, { ignoreSearch: true })) return;
  await navigator.locks.request(name, { ifAvailable: true }, (free) => free && caches.delete(name));
}
