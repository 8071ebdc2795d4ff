// The page's end of the Worker: ask it, hear how far it has got, or stop it.
import { fetchFiles, file } from "./downloads.js";
import { FIRST_FILES } from "./engine.js";
import { Crashed, NotStarted, Stopped, Unreached, Unsupported } from "./failures.js";

/** @typedef {{resolve(reply: Answer): void, reject(why: Error): void, report(p: Progress): void}} Waiting */

const PYODIDE_FILES = [
  "python/pyodide.js",
  "python/pyodide.asm.js",
  "python/pyodide.asm.wasm",
  "python/pyodide-lock.json",
  "python/python_stdlib.zip",
];
const PATIENCE = 90_000; // milliseconds for Pyodide to start, which does not say if it cannot

/** @type {Map<number, Waiting>} */
const waiting = new Map();
/** @type {{worker: Promise<Worker>, ended: AbortController} | undefined} */
let current;
let asked = 0;

/** Tell everyone who is waiting how Python's start is going. */
function reportStart(/** @type {string} */ task, percent = 0) {
  const progress = { task, done: percent, total: percent && 100 };
  for (const asker of waiting.values()) asker.report(progress);
}

/** @param {AbortSignal} ended */
async function start(ended) {
  const fail = (/** @type {Error} */ why) => ended.aborted || stop(why);
  await fetchFiles([...PYODIDE_FILES, ...FIRST_FILES], (share) =>
    reportStart("Fetching kitgen", 100 * share),
  );
  ended.throwIfAborted();
  reportStart("Starting kitgen");

  // A Worker from a blob is held to the page's own security policy. One from a file is not.
  // Firefox would take a static import from there past the service worker, and so fail offline.
  const source = `import(${JSON.stringify(new URL("python-worker.js", import.meta.url))}).catch(
    (error) => postMessage({ kind: error instanceof SyntaxError ? "unsupported" : "unreached" }))`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  const timer = setTimeout(() => fail(new NotStarted()), PATIENCE);
  ended.addEventListener("abort", () => worker.terminate());
  worker.onerror = ({ message }) => fail(new Error(message));
  let started = () => {};
  worker.onmessage = (/** @type {MessageEvent<FromPython>} */ { data }) => {
    switch (data.kind) {
      case "needs":
        return file(data.name).then((got) => worker.postMessage({ ...data, file: got }), fail);
      case "started":
        return started();
      case "progress":
        return waiting.get(data.id)?.report(data.progress);
      case "reply":
        waiting.get(data.id)?.resolve(data.reply);
        return waiting.delete(data.id);
      case "unreached":
        return fail(new Unreached());
      case "unsupported":
        return fail(new Unsupported());
      case "failed":
        return fail(data.why.startsWith("RuntimeError") ? new Crashed() : new Error(data.why));
    }
  };
  // Until it has started, it is not listening for questions.
  await new Promise((resolve) => (started = () => resolve(null)));
  clearTimeout(timer);
  return worker;
}

/**
 * @param {string} action one of those in browser/actions.py
 * @param {object} values
 * @param {Files} files
 * @param {(progress: Progress) => void} report
 * @returns {Promise<Answer>}
 */
function askOnce(action, values, files = {}, report = () => {}) {
  const id = ++asked;
  if (!current) {
    const ended = new AbortController();
    current = { worker: start(ended.signal), ended };
  }
  const { worker, ended } = current;
  return new Promise((resolve, reject) => {
    waiting.set(id, { resolve, reject, report });
    worker
      .then((to) => waiting.has(id) && to.postMessage({ id, question: { action, values, files } }))
      .catch((why) => ended.signal.aborted || stop(why));
  });
}

/**
 * WebKit now and then crashes in WebAssembly. An action works on copies, so it is safe to repeat.
 * @type {typeof askOnce}
 */
export const ask = (...given) =>
  askOnce(...given).catch((why) =>
    why instanceof Crashed ? askOnce(...given) : Promise.reject(why),
  );

/**
 * End the Worker, which is the only way to interrupt it. The next request starts another.
 * @param {Error} why
 */
export function stop(why = new Stopped()) {
  current?.ended.abort();
  current = undefined;
  for (const asker of waiting.values()) asker.reject(why);
  waiting.clear();
}
