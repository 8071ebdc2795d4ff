// Fetches the files that Python needs, checks each against its digest, and keeps it if it may.
import { Unreached, WrongFile } from "./failures.js";
import listing from "./runtime.js";

const PATIENCE = 30_000; // milliseconds that a download may go without a byte
const release = new URL("./", import.meta.url);
export const scope = new URL("../", import.meta.url).href;
/** This release's cache, named and filled as the service worker does it. */
export const CACHE = `kitgen ${scope} ${release.pathname.split("/").at(-2)}`;

/** @type {Map<string, Promise<Blob>>} */
const files = new Map();

export const listed = (/** @type {string} */ name) => /** @type {Listed} */ (listing[name]);

/**
 * Give a file of the release. One that failed is tried afresh when it is next asked for.
 * @param {string} name
 * @param {(bytes: number) => void} report hears how much of it has come
 */
export function file(name, report = () => {}) {
  let arriving = files.get(name);
  if (!arriving) {
    files.set(name, (arriving = keptOrDownloaded(name, report)));
    arriving.catch(() => files.delete(name));
  }
  return arriving;
}

/** @param {string[]} names @param {(share: number) => void} report */
export async function fetchFiles(names, report = () => {}) {
  const total = names.reduce((sum, name) => sum + listed(name).size, 0);
  let done = 0;
  // One at a time, so that a file that is only waiting its turn is not taken to have stalled.
  for (const name of names) {
    await file(name, (bytes) => report((done + bytes) / total));
    done += listed(name).size;
  }
}

/** Find a file in the browser's storage, which may be refused, or absent without https. */
export async function kept(/** @type {string} */ name) {
  try {
    return await (await caches.match(keyOf(name), { cacheName: CACHE }))?.blob();
  } catch {
    return undefined;
  }
}

const keyOf = (/** @type {string} */ name) => `${release}${name}?${listed(name).integrity}`;

/** @param {string} name @param {(bytes: number) => void} report */
async function keptOrDownloaded(name, report) {
  const found = await kept(name);
  if (found) return found;
  // The browser's own cache may be holding a wrong reply from before.
  const fresh =
    (await download(name, "default", report)) ?? (await download(name, "reload", report));
  if (!fresh) throw new WrongFile(name);
  try {
    await (await caches.open(CACHE)).put(keyOf(name), new Response(fresh));
  } catch {
    // The file still serves for this visit.
  }
  return fresh;
}

/**
 * Give the file, or nothing if the host answers with anything else.
 * @param {string} name
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} report
 */
async function download(name, cache, report) {
  const stalled = new AbortController();
  const wait = () => setTimeout(() => stalled.abort(), PATIENCE);
  let timer = wait();
  try {
    const response = await fetch(release + name, { cache, signal: stalled.signal });
    if (!response.ok || !response.body) return undefined;
    const reader = response.body.getReader();
    const chunks = [];
    let size = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = wait();
      chunks.push(read.value);
      report((size += read.value.length));
    }
    const whole = new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" });
    return (await hasDigest(whole, listed(name).integrity)) ? whole : undefined;
  } catch {
    throw new Unreached();
  } finally {
    clearTimeout(timer);
  }
}

/** Have fetch check a digest, since crypto.subtle is absent on a host without https. */
async function hasDigest(/** @type {Blob} */ blob, /** @type {string} */ integrity) {
  const address = URL.createObjectURL(blob);
  try {
    await (await fetch(address, { integrity })).blob();
    return true;
  } catch {
    return false;
  } finally {
    URL.revokeObjectURL(address);
  }
}
