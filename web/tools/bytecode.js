// Replaces the sources in a zip file by Pyodide's bytecode. Usage: node bytecode.js FILE OPTIMIZATION
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [file, optimization] = process.argv.slice(2);
// Without the columns of tracebacks, which are a fifth of the size.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" } });
python.FS.writeFile("sources.zip", readFileSync(file));
python.runPython(`
import importlib.util, marshal, zipfile

with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for name in sources.namelist():
        code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=${Number(optimization)})
        compiled.writestr(name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
writeFileSync(file, python.FS.readFile("compiled.zip"));
