// The build's steps that need Node: node pack.js PACKAGES ENGINE
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildSync } from "esbuild";
import { loadPyodide } from "pyodide";

const [packages, engine] = process.argv.slice(2);
const { resolve } = createRequire(import.meta.url);

/** Bytecode takes the place of every Python file, so that a phone need not compile them at each start. */
async function compile() {
  const python = await loadPyodide();
  python.mountNodeFS("/packages", packages);
  python.runPython(`
import sys, zipfile
from pathlib import Path
from py_compile import PycInvalidationMode, compile

zipfile.ZipFile(next(own for own in sys.path if own.endswith(".zip"))).extractall("/packages/library")
for path in list(Path("/packages").rglob("*.py")):
    compile(path, path.with_suffix(".pyc"), doraise=True, optimize=2, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    path.unlink()
`);
}

/** OpenCV's WebAssembly is a string in its script, which a browser would parse and keep. It gets its own file. */
function splitOpenCV() {
  const script = readFileSync(resolve("@opencvjs/web").replace("index.js", "opencv_js.js"), "utf8");
  const start = script.indexOf("return binaryDecode('") + "return binaryDecode(".length;
  const end = script.indexOf(")}function getBinarySync", start);
  writeFileSync(`${engine}/opencv.wasm`, Buffer.from((0, eval)(script.slice(start, end)), "latin1"));
  writeFileSync(`${packages}/opencv.js`, `${script.slice(0, start)}""${script.slice(end)}`);
}

await compile();
splitOpenCV();
buildSync({
  entryPoints: [resolve("./worker.js")],
  outdir: engine,
  alias: { opencv: `${packages}/opencv.js` },
  external: ["node:*", "ws"],
  bundle: true,
  format: "esm",
  minify: true,
  keepNames: true,
});
rmSync(`${packages}/opencv.js`);
