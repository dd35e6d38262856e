// A picture at no more than the size that is needed. A whole photo is held only while it is copied.

/** Upright and on white, with the size that it had. Empty its canvas to free it. @param {Blob} file @param {number} maxPixels */
export async function reduced(file, maxPixels) {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const size = [bitmap.width, bitmap.height];
  const scale = Math.min(Math.sqrt(maxPixels / (size[0] * size[1])), 1);
  const [width, height] = size.map((side) => Math.ceil(side * scale));
  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  // Each pixel of a slightly smaller copy takes in all its neighbours without the costlier filter.
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: scale < 0.5 ? "medium" : "low" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  pen.getImageData(0, 0, 1, 1); // or the drawing waits, and holds the bitmap
  bitmap.close();
  return { canvas, size };
}
