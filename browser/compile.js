// Puts bytecode in the place of a folder's Python files, so that a phone need not compile them at each start.
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/packages", process.argv[2]);
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile

for path in list(Path("/packages").rglob("*.py")):
    compile(path, path.with_suffix(".pyc"), doraise=True, optimize=2, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    path.unlink()
`);
