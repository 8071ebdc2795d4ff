// Keeps each class in the browser's storage, where it changes whole or not at all.
// Its zip and its font are stored apart from its draft, which changes at every keystroke.

const STORES = /** @type {const} */ ({ folder: "classes", draft: "drafts", font: "fonts" });
const PARTS = /** @type {Part[]} */ (Object.keys(STORES));
/**
 * What storage would not take, kept until the page closes, with what storage has in its place.
 * @type {Map<string, {kept: Kept, stored?: Kept}>}
 */
const unstored = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("kitgen", 2);
    opening.onupgradeneeded = () => {
      const database = opening.result;
      for (const store of Object.values(STORES)) {
        if (!database.objectStoreNames.contains(store))
          database.createObjectStore(store, { keyPath: "name" });
      }
    };
    opening.onsuccess = () => {
      opening.result.onclose = opening.result.onversionchange = () => {
        opening.result.close();
        connection = undefined;
      };
      resolve(opening.result);
    };
    opening.onerror = () => reject(opening.error);
  });
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Run one transaction, and give its result once it is safe on disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: (part: Part) => IDBObjectStore) => Promise<T>} use
 */
async function transact(mode, use) {
  const database = await (connection ??= connect());
  const transaction = database.transaction(Object.values(STORES), mode, { durability: "strict" });
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const used = use((part) => transaction.objectStore(STORES[part]));
  used.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([used, finished]))[0];
}

/**
 * @param {(part: Part) => IDBObjectStore} store @param {string} name @param {Part[]} parts
 * @returns {Promise<Kept>}
 */
async function readParts(store, name, parts) {
  const found = parts.map(async (part) => [part, await resultOf(store(part).get(name))]);
  return { name, ...Object.fromEntries(await Promise.all(found)) };
}

/** Name the state of a class. Any change to it, in any tab, gives another. */
export const versionOf = (/** @type {Kept | undefined} */ kept) =>
  kept?.draft?.revision ?? kept?.folder?.revision ?? "";

export const newRevision = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const isUnstored = (/** @type {string} */ name) => unstored.has(name);

/** List the classes, and say whether storage can be used at all. */
export async function listClasses() {
  const stored = await transact("readonly", (store) =>
    Promise.all([store("folder"), store("draft")].map((one) => resultOf(one.getAllKeys()))),
  ).catch(() => null);
  const names = new Set([...(stored ?? []).flat().map(String), ...unstored.keys()]);
  return { names: [...names].sort(), usable: Boolean(stored) };
}

export async function readClass(/** @type {string} */ name) {
  const found =
    unstored.get(name)?.kept ??
    (await transact("readonly", (store) => readParts(store, name, PARTS)).catch(() => undefined));
  return versionOf(found) ? found : undefined;
}

/** Find what a class is called now, though another tab may have renamed it. */
export async function nameNow(/** @type {Kept} */ { name, draft }) {
  if (unstored.has(name) || !draft) return name;
  /** @type {(Draft & {name: string})[]} */
  const drafts = await transact("readonly", (store) => resultOf(store("draft").getAll())).catch(
    () => [],
  );
  return drafts.find(({ identity }) => identity === draft.identity)?.name ?? "";
}

/**
 * Store a class in place of the one that it was made from, under the same name or another.
 * If another tab has changed that one meanwhile, store nothing, and say so.
 * @param {Kept | undefined} was @param {Kept} next
 */
export async function replaceClass(was, next) {
  const waiting = was && unstored.get(was.name);
  const stored = waiting ? waiting.stored : was;
  const moves = stored?.name !== next.name;
  const isStored = await transact("readwrite", async (store) => {
    if (stored && !(await isCurrent(store, stored))) return false;
    if (moves && versionOf(await readParts(store, next.name, ["draft", "folder"]))) return false;
    for (const part of PARTS.filter((one) => moves || next[one] !== stored?.[one])) {
      if (stored) store(part).delete(stored.name);
      if (next[part]) store(part).put({ ...next[part], name: next.name });
    }
    return true;
  }).catch(() => undefined); // storage is full or switched off
  if (isStored === false && !waiting) return false;
  if (was) unstored.delete(was.name);
  if (!isStored) unstored.set(next.name, { kept: next, stored });
  return true;
}

/** @param {(part: Part) => IDBObjectStore} store @param {Kept} kept */
async function isCurrent(store, kept) {
  const parts = /** @type {Part[]} */ (kept.draft ? ["draft"] : ["draft", "folder"]);
  return versionOf(await readParts(store, kept.name, parts)) === versionOf(kept);
}

/** Delete a class unless another tab has changed it, and say whether it is gone. */
export async function deleteClass(/** @type {Kept} */ kept) {
  const { stored } = unstored.get(kept.name) ?? { stored: kept };
  unstored.delete(kept.name);
  await transact("readwrite", async (store) => {
    if (stored && (await isCurrent(store, stored)))
      for (const part of PARTS) store(part).delete(stored.name);
  }).catch(() => {});
  return !(await readClass(kept.name));
}

/** Ask the browser never to clear the classes of its own accord, and say if it has promised. */
export async function isKeptForGood() {
  // Firefox asks its user, who may never answer.
  navigator.storage?.persist().catch(() => {});
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}

addEventListener("beforeunload", (event) => {
  const drafts = [...unstored.values()].map(({ kept }) => kept.draft);
  if (drafts.some((draft) => draft?.saved?.revision !== draft?.revision)) event.preventDefault();
});
