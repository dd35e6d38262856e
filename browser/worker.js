// The engine of the static site. It answers the page's requests with the Python that the server runs.
import { loadPyodide } from "pyodide";
import { reduced } from "../pipeline/sopaletras/web/static/reducing.js";
import { loadBridge } from "./bridge.js";

const FOLDER = new URL(".", import.meta.url).href;
const MAX_PIXELS = 5_000_000; // a whole A4 page at 225 dpi; a larger picture is read smaller, to spare a phone's memory
const STRIP_ROWS = 64; // of a picture, that are copied at a time

// Pyodide only logs a file that does not come or compile, and then waits for ever. And a host may not know `.wasm`.
const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
self.fetch = async (address) => {
  const reply = await plainFetch(address).catch(() => null);
  if (!reply?.ok) die(address, reply ? "siteIncomplete" : "noNetwork");
  const isWasm = String(address).endsWith(".wasm");
  return isWasm ? new Response(reply.body, { headers: { "Content-Type": "application/wasm" } }) : reply;
};
WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(die);

/** The Python packages: their files one after another, and each one's path and size. */
async function packages() {
  const [index, packed] = await Promise.all(["python.json", "python.bin"].map((name) => fetch(FOLDER + name)));
  const files = await index.json();
  const bytes = new Uint8Array(files.reduce((sum, [, size]) => sum + size, 0));
  const reader = packed.body.pipeThrough(new DecompressionStream("gzip")).getReader();
  for (let part, at = 0; (part = (await reader.read()).value); at += part.length) bytes.set(part, at);
  return { files, bytes };
}

async function start() {
  const { default: createPyodideModule } = await import(`${FOLDER}pyodide.asm.js`);
  const [python, bridge, { files, bytes }] = await Promise.all([
    loadPyodide({ indexURL: FOLDER, createPyodideModule }),
    loadBridge(FOLDER),
    packages(),
  ]);
  let at = 0;
  for (const [path, size] of files) {
    python.FS.mkdirTree(`${python.FS.cwd()}/${path}`.replace(/[^/]*$/, ""));
    python.FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
  self.python = python; // for tests, and for a profiler
  python.registerJsModule("bridge", bridge);
  return python.pyimport("engine");
}

/** A picture is decoded here, by the browser. What it cannot decode goes on as bytes alone. */
async function opened(file) {
  const picture = await reduced(file, MAX_PIXELS).catch(() => null);
  const own = { name: file.name, bytes: await file.arrayBuffer() };
  if (!picture) return own;
  const { canvas, size } = picture;
  function* strips() {
    for (let top = 0; top < canvas.height; top += STRIP_ROWS)
      yield canvas.getContext("2d").getImageData(0, top, canvas.width, Math.min(STRIP_ROWS, canvas.height - top)).data;
    canvas.width = 0; // which frees it now
  }
  return { ...own, size, shape: [canvas.height, canvas.width], strips };
}

/** Between a book's pages, other requests get their turn. */
async function answer({ id, route, fields, files, lang }) {
  const python = await engine;
  const sources = await Promise.all(files.map(opened));
  for (const reply of python.answer(route, JSON.stringify(fields), sources, lang)) {
    postMessage({ id, ...reply }, reply.content ? [reply.content.buffer] : []);
    await new Promise((resolve) => setTimeout(resolve));
  }
  postMessage({ id, isDone: true });
}

/** The key of the page's sentence for it. */
function causeOf(error) {
  if (error instanceof WebAssembly.CompileError || error instanceof SyntaxError) return "tooOld";
  if (/memory|allocat/i.test(error)) return "noMemory";
  return error instanceof TypeError && /fetch|network|load|import/i.test(error) ? "noNetwork" : "engineDied";
}

/** Python answers for its own errors. Any other leaves the engine broken. */
function die(error, cause = causeOf(error)) {
  console.error(error);
  postMessage({ diedOf: cause });
}

const engine = start();
engine.then(() => postMessage({ isReady: true }), die);
onmessage = ({ data }) => answer(data).catch(die);
