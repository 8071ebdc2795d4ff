// The page's end of the Worker: ask it, hear how far it has got, or stop it.
import { keptOffline } from "./offline.js";

/** @typedef {{resolve(reply: Answer): void, reject(why: Error): void, report(p: Progress): void}} Waiting */

export class Stopped extends Error {}
export class Unreached extends Error {}

/** @type {Map<number, Waiting>} */
const waiting = new Map();
/** @type {Promise<Worker> | undefined} */
let worker;
let asked = 0;

async function start() {
  await keptOffline;
  // A Worker from a blob is held to the page's own security policy. One from a file is not.
  const source = `import ${JSON.stringify(new URL("python-worker.js", import.meta.url))};`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const started = new Worker(address, { type: "module" });
  started.onerror = () => stop(new Unreached());
  started.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
    const asker = waiting.get(data.id);
    if (data.progress) return asker?.report(data.progress);
    if (!data.reply) return stop(new (data.unreached ? Unreached : Error)(data.failure));
    waiting.delete(data.id);
    asker?.resolve(data.reply);
  };
  return started;
}

/**
 * @param {string} action one of those in browser/actions.py
 * @param {object} values
 * @param {Files} files
 * @param {(progress: Progress) => void} report
 * @returns {Promise<Answer>}
 */
export function ask(action, values, files = {}, report = () => {}) {
  const id = ++asked;
  return new Promise((resolve, reject) => {
    waiting.set(id, { resolve, reject, report });
    (worker ??= start()).then(
      (to) => waiting.has(id) && to.postMessage({ id, action, values, files }),
    );
  });
}

/** End the Worker, which is the only way to interrupt it. The next request starts another. */
export function stop(why = new Stopped()) {
  worker?.then((running) => running.terminate());
  worker = undefined;
  for (const asker of waiting.values()) asker.reject(why);
  waiting.clear();
}
