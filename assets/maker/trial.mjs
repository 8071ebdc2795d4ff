// Run by Node in a folder that holds the packed runtime. Fails unless that can make a kit.
import { readFile } from "node:fs/promises";
import process from "node:process";
import { pathToFileURL } from "node:url";

import { startKitgen } from "./page/engine.js";

const file = async (/** @type {string} */ name) => new Uint8Array(await readFile(name));
const imported = (/** @type {string} */ name) => import(pathToFileURL(name).href);

try {
  const { loadPyodide } = await imported("python/pyodide.js");
  const { default: createPyodideModule } = await imported("python/pyodide.asm.js");
  const pyodide = await loadPyodide({ indexURL: "python", createPyodideModule });
  const { answer, addPart, partOf } = await startKitgen(pyodide, file);

  const values = { activity: process.argv[2] };
  const { problems, files } = await answer({ action: "kit", values, files: {} }, () => {});
  if (problems) throw new Error(problems.map(({ text }) => text).join("\n"));
  if (!Object.keys(files).some((name) => name.endsWith(".pdf"))) throw new Error("No PDF came.");

  // A kit does not use the later parts, so see that each of them loads too.
  for (const part of new Set(Object.values(partOf))) await addPart(part);
  for (const name of Object.keys(partOf)) pyodide.pyimport(name);
} catch (error) {
  // Python's traceback comes before the cause, and Pyodide's advice on packages after it.
  console.error(
    String(error)
      .match(/^\w+Error: .*/gm)
      ?.at(-1) ?? String(error),
  );
  process.exit(1);
}
