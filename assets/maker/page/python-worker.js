// Runs kitgen in Pyodide. It answers each request in turn, and keeps nothing.

const FIRST_PARTS = ["core.tar.xz", "kitgen.tar.xz"];
const FONTS = ["figo.ttf", "figbo.ttf"];
const python = new URL("python/", import.meta.url).href;

/** @param {FromWorker} message @param {Transferable[]} transfer */
const post = (message, transfer = []) => self.postMessage(message, { transfer });

/** @param {string} address */
async function fetched(address) {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok) throw new TypeError(`${address}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start() {
  const { loadPyodide } = await import(`${python}pyodide.mjs`);
  const [pyodide, parts, fonts, partOf] = await Promise.all([
    // Without both addresses, Pyodide would turn to its own host.
    loadPyodide({ indexURL: python, packageBaseUrl: python }),
    Promise.all(FIRST_PARTS.map((name) => fetched(python + name))),
    Promise.all(FONTS.map(fetched)),
    fetched("parts.json"),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  /** @type {(name: string | undefined, part: Uint8Array) => void} */
  const unpack = (name, part) =>
    pyodide.unpackArchive(part, name?.endsWith(".zip") ? "zip" : "xztar", { extractDir });
  parts.forEach((part, place) => unpack(FIRST_PARTS[place], part));
  FONTS.forEach((name, place) => pyodide.FS.writeFile(`${extractDir}/${name}`, fonts[place]));
  const kitgen = pyodide.pyimport("kitgen.browser.worker");
  kitgen.start(extractDir, new TextDecoder().decode(partOf));
  return { pyodide, kitgen, unpack };
}

const started = start();

/** @param {Ask} ask @returns {Promise<Answer>} */
async function answer(ask) {
  const { pyodide, kitgen, unpack } = await started;
  /** @type {(task: string, done: number, total: number) => void} */
  const report = (task, done, total) => post({ id: ask.id, progress: { task, done, total } });
  const given = pyodide.toPy(ask.files);
  const result = kitgen.call(ask.action, JSON.stringify(ask.values), given, report);
  const [json, files] = result.toJs({ dict_converter: Object.fromEntries });
  given.destroy();
  result.destroy();
  const reply = JSON.parse(json);
  if (!reply.needs) return { ...reply, files };
  report("Fetching a part that this needs", 0, 0);
  unpack(reply.needs, await fetched(python + reply.needs));
  return answer(ask);
}

let queue = Promise.resolve();
self.addEventListener("message", (/** @type {MessageEvent<Ask>} */ { data: ask }) => {
  queue = queue
    .then(() => answer(ask))
    .then((reply) =>
      post(
        { id: ask.id, reply },
        Object.values(reply.files).map((f) => f.buffer),
      ),
    )
    .catch((error) =>
      post({ id: ask.id, failure: String(error), unreached: error instanceof TypeError }),
    );
});
