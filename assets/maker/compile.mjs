// Run by Node in a folder that holds Pyodide. Compiles source-NAME to compiled-NAME, for each NAME.
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
const pyodide = await loadPyodide({ indexURL: process.cwd() });
const compileZip = pyodide.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER

def compile_zip(optimise):
    with zipfile.ZipFile("source") as source, zipfile.ZipFile("compiled", "w") as compiled:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=optimise)
                name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            compiled.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)

compile_zip
`);
for (const name of process.argv.slice(2)) {
  pyodide.FS.writeFile("source", readFileSync(`source-${name}`));
  // Python's own library does without its docstrings. Other libraries may read theirs.
  compileZip(name === "python_stdlib.zip" ? 2 : 0);
  writeFileSync(`compiled-${name}`, pyodide.FS.readFile("compiled"));
}
