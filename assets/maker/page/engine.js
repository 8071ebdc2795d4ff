// Sets kitgen up in Pyodide, for the page's Worker and for the build's trial alike.

const FIRST_PARTS = ["core.tar.xz", "kitgen.tar.xz"];
const FONTS = ["figo.ttf", "figbo.ttf"];

/** What startKitgen reads before it can answer. */
export const FIRST_FILES = [...FIRST_PARTS.map((part) => `python/${part}`), ...FONTS, "parts.json"];

/**
 * @param {any} pyodide
 * @param {(name: string) => Promise<Bytes>} file gives a file of the release
 */
export async function startKitgen(pyodide, file) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");

  async function addPart(/** @type {string} */ part) {
    const format = part.endsWith(".zip") ? "zip" : "xztar";
    pyodide.unpackArchive(await file(`python/${part}`), format, { extractDir });
  }

  for (const part of FIRST_PARTS) await addPart(part);
  for (const font of FONTS) pyodide.FS.writeFile(`${extractDir}/${font}`, await file(font));
  const parts = new TextDecoder().decode(await file("parts.json"));
  const kitgen = pyodide.pyimport("kitgen.browser.worker");
  kitgen.start(extractDir, parts);

  /**
   * @param {Question} question
   * @param {(task: string, done: number, total: number) => void} report
   * @returns {Promise<Answer>}
   */
  async function answer(question, report) {
    const given = pyodide.toPy(question.files);
    const result = kitgen.call(question.action, JSON.stringify(question.values), given, report);
    const [json, files] = result.toJs({ dict_converter: Object.fromEntries });
    given.destroy();
    result.destroy();
    const reply = JSON.parse(json);
    if (!reply.needs) return { ...reply, files };
    report("Fetching a part that this needs", 0, 0);
    await addPart(reply.needs);
    return answer(question, report);
  }

  return { answer, addPart, partOf: /** @type {Record<string, string>} */ (JSON.parse(parts)) };
}
