// Has the service worker fetch this release whole, so that Python comes from its copy.

const scope = new URL("../", import.meta.url).href;

/** Tells of the share that has been fetched. */
export const fetching = new BroadcastChannel(scope);

async function install() {
  const registration = await navigator.serviceWorker.register(`${scope}service-worker.js`);
  // Offline there is no newer release to be had, and the one that is kept serves.
  if (!registration.installing) await registration.update().catch(() => {});
  const coming = registration.installing ?? registration.waiting;
  while (coming && coming.state !== "activated" && coming.state !== "redundant") {
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  return coming?.state !== "redundant";
}

/** Whether the page will work offline. A private window, or a host without https, refuses it. */
export const keptOffline = install().catch(() => false);
