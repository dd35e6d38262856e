// The engine of the static site. It answers the page's requests with the Python that the server runs.
import { loadBridge } from "./bridge.js";

const FOLDER = new URL(".", import.meta.url).href;
const MAX_PIXELS = 7_000_000; // a whole A4 page at 270 dpi; a larger picture is read smaller, to spare a phone's memory

const fetched = async (name) => (await fetch(FOLDER + name)).arrayBuffer();

async function start() {
  const { loadPyodide } = await import(`${FOLDER}pyodide.mjs`);
  const [python, bridge, packages] = await Promise.all([
    loadPyodide({ indexURL: FOLDER }),
    loadBridge(FOLDER),
    fetched("python.tar.xz"),
  ]);
  python.unpackArchive(packages, "xztar");
  python.registerJsModule("bridge", bridge);
  return python.pyimport("engine");
}

/** A picture is decoded here, by the browser. What it cannot decode goes on as bytes alone. */
async function opened(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
  if (!bitmap) return { name: file.name, bytes };
  const size = [bitmap.width, bitmap.height];
  const scale = Math.min(Math.sqrt(MAX_PIXELS / (size[0] * size[1])), 1);
  const [width, height] = size.map((side) => Math.ceil(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const pixels = pen.getImageData(0, 0, width, height);
  canvas.width = 0; // which frees it now
  return { name: file.name, bytes, size, pixels };
}

/** Between a book's pages, other requests get their turn. */
async function answer({ id, route, fields, files, lang }) {
  const python = await engine;
  const sources = {};
  for (const [name, own] of Object.entries(files)) sources[name] = await Promise.all(own.map(opened));
  const onRead = () => postMessage({ id, hasRead: true });
  for (const reply of python.answer(route, JSON.stringify(fields), sources, lang, onRead)) {
    postMessage({ id, ...reply });
    await new Promise((resolve) => setTimeout(resolve));
  }
  postMessage({ id, isDone: true });
}

/** Python answers for its own errors. Any other leaves the engine broken. */
function die(error) {
  console.error(error);
  postMessage({ hasDied: true });
}

const engine = start();
engine.then(() => postMessage({ isReady: true }), die);
onmessage = ({ data }) => answer(data).catch(die);
