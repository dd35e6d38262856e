// What Python calls in JavaScript: OpenCV, convolutions, and the few things that OpenCV.js lacks.
import { setThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { add, backend, clipByValue, fused, image, mul, round, setBackend, tensor, tidy } from "@tensorflow/tfjs-core";
import { decode, encode } from "jpeg-js";
import loadOpenCV from "opencv"; // as pack.js leaves it

/** @param {string} folder the address of the engine's files */
export async function loadBridge(folder) {
  setThreadsCount(1);
  setWasmPaths(folder);
  const instantiateWasm = (imports, take) =>
    WebAssembly.instantiateStreaming(fetch(`${folder}opencv.wasm`), imports).then(({ instance }) => take(instance));
  const [opencv] = await Promise.all([loadOpenCV({ instantiateWasm }), setBackend("wasm")]);
  return { opencv, hold, view, convolve, toLevels, add, enlarge, drawText, encodeJpeg, decodeJpeg, nearest };
}

/** A tensor of a NumPy array's floats, which are copied only once. */
function hold(array) {
  const buffer = array.getBuffer("f32");
  const held = tensor(buffer.data, buffer.shape);
  buffer.release();
  return held;
}

/** Its floats, where they lie. */
const view = (held) => backend().typedArrayFromHeap(held);

/** The channels come last. */
function convolve(x, filter, bias, { pads: [top, left, bottom, right], ...settings }) {
  const pad = [
    [0, 0],
    [top, bottom],
    [left, right],
    [0, 0],
  ];
  return tidy(() => fused.conv2d({ x, filter, bias, pad, ...settings }));
}

/** Each channel's sums times its gain, as whole numbers from `low` to `high`. The sums are used up. */
function toLevels(sums, gains, low, high) {
  const scaled = mul(sums, gains);
  sums.dispose();
  const rounded = round(scaled);
  scaled.dispose();
  const levels = clipByValue(rounded, low, high);
  rounded.dispose();
  return levels;
}

const enlarge = (x, down, across) => image.resizeNearestNeighbor(x, [down * x.shape[1], across * x.shape[2]]);

/** Its pixels, four bytes each. */
function drawText(text, x, y, font, width, height) {
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.font = font;
  pen.fillText(text, x, y);
  return pen.getImageData(0, 0, width, height).data;
}

globalThis.Buffer ??= { from: (bytes) => new Uint8Array(bytes) }; // all that jpeg-js wants of Node's

/** Of a NumPy array in RGBA, which is read where it lies. */
function encodeJpeg(array, quality) {
  const buffer = array.getBuffer("u8");
  const { data } = encode({ data: buffer.data, height: buffer.shape[0], width: buffer.shape[1] }, quality);
  buffer.release();
  return data;
}

const decodeJpeg = (data) => decode(data, { useTArray: true });

/** For each query, its `count` nearest points. Both hold x and y by turns, and the points are sorted by x. */
function nearest(points, queries, count) {
  const found = new Int32Array((queries.length / 2) * count);
  for (let query = 0; 2 * query < queries.length; query++) {
    const [x, y] = queries.subarray(2 * query);
    const best = found.subarray(query * count, (query + 1) * count);
    const squares = new Float64Array(count).fill(Infinity);
    const start = firstPast(points, x);
    for (const step of [1, -1]) {
      for (let at = step > 0 ? start : start - 1; at >= 0 && 2 * at < points.length; at += step) {
        const across = (points[2 * at] - x) ** 2;
        if (across >= squares[count - 1]) break;
        keepIfNearer(best, squares, at, across + (points[2 * at + 1] - y) ** 2);
      }
    }
  }
  return found;
}

function firstPast(points, x) {
  let [low, high] = [0, points.length / 2];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (points[2 * middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

function keepIfNearer(best, squares, point, square) {
  let place = best.length;
  while (place && squares[place - 1] > square) place--;
  if (place === best.length) return;
  best.copyWithin(place + 1, place)[place] = point;
  squares.copyWithin(place + 1, place)[place] = square;
}
