// Keeps each class in the browser's storage as one value, so that it changes whole or not at all.

/** @type {Map<string, Saved>} what storage would not take, kept until the page closes */
const unsaved = new Map();
const WORK_NOTE = "kitgen-working";

/** @returns {Promise<IDBDatabase>} */
const database = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("kitgen", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("classes", { keyPath: "name" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });

/**
 * Run one transaction, and give its request's result once the transaction is safe on disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(classes: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
async function transact(mode, use) {
  const opened = await database();
  return /** @type {Promise<T>} */ (
    new Promise((resolve, reject) => {
      const transaction = opened.transaction("classes", mode, { durability: "strict" });
      const request = use(transaction.objectStore("classes"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    })
  ).finally(() => opened.close());
}

/** List the classes, and say whether storage can be used at all. */
export async function listClasses() {
  const stored = await transact("readonly", (classes) => classes.getAllKeys()).catch(() => null);
  const names = new Set([...(stored ?? []).map(String), ...unsaved.keys()]);
  return { names: [...names].sort(), usable: Boolean(stored) };
}

/** @param {string} name @returns {Promise<Saved | undefined>} */
export const readClass = async (name) =>
  unsaved.get(name) ?? transact("readonly", (classes) => classes.get(name)).catch(() => undefined);

export const isUnsaved = (/** @type {string} */ name) => unsaved.has(name);

/**
 * Store a class, unless another tab has changed it since it was read at this revision.
 * @param {Saved} changed with the revision that it was made from, or "" for a new class
 * @returns {Promise<Saved | undefined>} the class as it now is, or nothing if it was overtaken
 */
export async function writeClass(changed) {
  const next = { ...changed, revision: crypto.getRandomValues(new Uint32Array(2)).join("-") };
  const isCurrent = (/** @type {Saved | undefined} */ found) =>
    (found?.revision ?? "") === changed.revision;
  try {
    const found = await transact("readwrite", (classes) => {
      const reading = classes.get(changed.name);
      reading.onsuccess = () => isCurrent(reading.result) && classes.put(next);
      return reading;
    });
    unsaved.delete(changed.name);
    navigator.storage?.persist().catch(() => {});
    return isCurrent(found) ? next : undefined;
  } catch {
    unsaved.set(changed.name, changed);
    return changed;
  }
}

/** Delete a class, and say whether it is gone. */
export async function deleteClass(/** @type {string} */ name) {
  unsaved.delete(name);
  await transact("readwrite", (classes) => classes.delete(name)).catch(() => {});
  return !(await readClass(name));
}

/** Read a small note, or with a value write it, or with null drop it. Storage may be refused. */
export function note(
  /** @type {string} */ key,
  /** @type {string | null | undefined} */ value = undefined,
) {
  try {
    if (value === null) localStorage.removeItem(key);
    else if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Leave a note while a class is being changed, for the next visit if this one is cut short.
 * @template T @param {string} name @param {() => Promise<T>} change
 */
export async function withInterruptionNote(name, change) {
  note(WORK_NOTE, name);
  try {
    return await (navigator.locks?.request(WORK_NOTE, { mode: "shared" }, change) ?? change());
  } finally {
    note(WORK_NOTE, null);
  }
}

/** Name the class whose change was cut short. A tab that is still at work holds the lock. */
export async function interruptedClass() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  if (locks?.held?.some((lock) => lock.name === WORK_NOTE)) return null;
  const name = note(WORK_NOTE);
  note(WORK_NOTE, null);
  return name;
}

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
