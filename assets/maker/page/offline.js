// Has the whole release kept, so that the page works with no connection.
import { CACHE, fetchFiles, kept, listed, scope } from "./downloads.js";
import listing from "./runtime.js";

const NAMES = Object.keys(listing);
/** The letters of Chinese, Japanese and Korean, which are as large as all the rest. */
const RARE = NAMES.filter((name) => listed(name).rare);
export const RARE_MEGABYTES = Math.round(RARE.reduce((sum, n) => sum + listed(n).size, 0) / 1e6);

/** @type {Promise<boolean> | undefined} */
let keeping;

// While this page is open, its lock stops an update from deleting its files.
navigator.locks?.request(CACHE, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** Say whether the page will work offline. Blocked storage, or a host without https, refuses it. */
export async function keepOffline() {
  const isKept = await (keeping ??= keep().catch(() => false));
  if (!isKept) keeping = undefined;
  return isKept;
}

export const fetchRare = (/** @type {(share: number) => void} */ report) =>
  fetchFiles(RARE, report);

export const isRareKept = async () => (await Promise.all(RARE.map(kept))).every(Boolean);

/** @returns {Promise<boolean>} */
async function keep() {
  const registration = await navigator.serviceWorker.register(`${scope}service-worker.js`);
  await fetchFiles(NAMES.filter((name) => !listed(name).rare));
  // Offline there is no newer service worker to be had, and the one that is there serves.
  if (!registration.installing) await registration.update().catch(() => {});
  const coming = registration.installing ?? registration.waiting;
  while (coming && coming.state !== "activated" && coming.state !== "redundant") {
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  if (!registration.active) return false;
  // The service worker adds the page and its scripts, and answers when it has them all.
  const { port1, port2 } = new MessageChannel();
  registration.active.postMessage(null, [port2]);
  return new Promise((answered) => (port1.onmessage = ({ data }) => answered(data)));
}
