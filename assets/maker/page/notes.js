// Small notes for the next visit. Storage may be refused, and then none is kept.

const WORK_NOTE = "kitgen-working";

export function readNote(/** @type {string} */ key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function writeNote(/** @type {string} */ key, /** @type {string | null} */ value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    // Nothing depends on a note.
  }
}

/**
 * Leave a note while a class is being changed, for the next visit if this one is cut short.
 * @template T @param {string} name @param {() => Promise<T>} change
 */
export async function withInterruptionNote(name, change) {
  writeNote(WORK_NOTE, name);
  const changing = change();
  // The lock only tells other tabs that this one is at work, so the work does not wait for it.
  navigator.locks?.request(WORK_NOTE, { mode: "shared" }, () => changing).catch(() => {});
  return changing.finally(() => writeNote(WORK_NOTE, null));
}

/** Name the class whose change was cut short. A tab that is still at work holds the lock. */
export async function interruptedClass() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  if (locks?.held?.some((lock) => lock.name === WORK_NOTE)) return null;
  const name = readNote(WORK_NOTE);
  writeNote(WORK_NOTE, null);
  return name;
}
