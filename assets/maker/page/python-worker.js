// Runs kitgen in Pyodide. It answers each question in turn, and keeps nothing.
import { startKitgen } from "./engine.js";

const release = new URL("./", import.meta.url).href;
const python = `${release}python/`;
/** @type {Map<string, (file: Blob) => void>} */
const awaited = new Map();

/** @param {FromPython} message @param {Transferable[]} transfer */
const post = (message, transfer = []) => self.postMessage(message, { transfer });

/**
 * Ask the page for a file of the release. If that cannot be had, the page ends this Worker.
 * @param {string} name
 * @returns {Promise<Bytes>}
 */
async function file(name) {
  const arriving = new Promise((arrived) => awaited.set(name, arrived));
  post({ kind: "needs", name });
  return new Uint8Array(await (await arriving).arrayBuffer());
}

// Pyodide would take whatever a host sent, and wait for ever if that failed. So it gets the page's
// checked copies, under the one type that it insists on.
self.fetch = async (address) =>
  new Response(await file(String(address).slice(release.length)), {
    headers: { "Content-Type": "application/wasm" },
  });

async function imported(/** @type {string} */ name) {
  try {
    return await import(python + name);
  } catch (error) {
    post({ kind: error instanceof SyntaxError ? "unsupported" : "unreached" });
    throw error;
  }
}

async function start() {
  if (!self.WebAssembly?.validate(await file("python/pyodide.asm.wasm"))) {
    post({ kind: "unsupported" });
  }
  const { loadPyodide } = await imported("pyodide.js");
  const { default: createPyodideModule } = await imported("pyodide.asm.js");
  // Without both addresses, Pyodide would turn to its own host.
  const options = { indexURL: python, packageBaseUrl: python, createPyodideModule };
  const pyodide = await loadPyodide(options);
  post({ kind: "started" });
  return startKitgen(pyodide, file);
}

const started = start();

/** @param {number} id @param {Question} question */
async function respond(id, question) {
  try {
    const { answer } = await started;
    const reply = await answer(question, (task, done, total) =>
      post({ kind: "progress", id, progress: { task, done, total } }),
    );
    const buffers = Object.values(reply.files).map((bytes) => bytes.buffer);
    post({ kind: "reply", id, reply }, buffers);
  } catch (error) {
    post({ kind: "failed", why: String(error) });
  }
}

let queue = Promise.resolve();
self.addEventListener("message", (/** @type {MessageEvent<ToPython>} */ { data }) => {
  if ("file" in data) awaited.get(data.name)?.(data.file);
  else queue = queue.then(() => respond(data.id, data.question));
});
