// What Python calls in JavaScript: OpenCV, convolutions, and the few things that OpenCV.js lacks.
import { loadOpenCV } from "@opencvjs/web";
import { setThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import { fused, setBackend, tensor, tidy } from "@tensorflow/tfjs-core";
import { decode, encode } from "jpeg-js";

/** @param {string} folder the address of the engine's files */
export async function loadBridge(folder) {
  setThreadsCount(1);
  setWasmPaths(folder);
  const [opencv] = await Promise.all([loadOpenCV(), setBackend("wasm")]);
  return { opencv, filterOf, convolve, drawText, encodeJpeg, decodeJpeg, nearest };
}

const filterOf = (values, shape, bias) => ({ filter: tensor(values, shape), bias: tensor(bias) });

/** The channels come last. */
function convolve(values, shape, weights, { pads: [top, left, bottom, right], strides, dilations }) {
  const pad = [
    [0, 0],
    [top, bottom],
    [left, right],
    [0, 0],
  ];
  const output = tidy(() => fused.conv2d({ x: tensor(values, shape), ...weights, pad, strides, dilations }));
  const result = { values: output.dataSync(), shape: output.shape };
  output.dispose();
  return result;
}

/** Its pixels, four bytes each. */
function drawText(text, x, y, font, width, height) {
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.font = font;
  pen.fillText(text, x, y);
  return pen.getImageData(0, 0, width, height).data;
}

globalThis.Buffer ??= { from: (bytes) => new Uint8Array(bytes) }; // all that jpeg-js wants of Node's
const encodeJpeg = (data, width, height, quality) => encode({ data, width, height }, quality).data;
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
