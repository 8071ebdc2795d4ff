// Run by Node in a folder that holds Pyodide. Turns every .py under parts/ into a .pyc.
import process from "node:process";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
// Keep line numbers but not columns, which only serve to underline source that is not sent.
const env = { PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: process.cwd(), env });
pyodide.mountNodeFS("/parts", "parts");
pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

for part in Path("/parts").iterdir():
    for source in list(part.rglob("*.py")):
        name = str(source.relative_to(part))
        code = compile(source.read_bytes(), name, "exec", dont_inherit=True, optimize=2)
        source.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        source.unlink()
`);
