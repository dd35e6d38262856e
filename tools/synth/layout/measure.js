// Put a page in the document, and tell where its letters went. Lengths are in pixels.

// In heights of a capital. With these, a capital is in the middle of its own box.
const ASCENT = 1.4;
const DESCENT = 0.4;
const INK_SIZE = 200; // pixels: at a small size, the box round the ink is rounded
const declared = new Set();
const range = new Range();
const canvas = new OffscreenCanvas(1, 1).getContext("2d");

async function layOut(call) {
  const { html, faces } = JSON.parse(call);
  const sheet = document.getElementById("sheet");
  faces.forEach(declare);
  sheet.innerHTML = html;
  // A face may lack a letter, and so call for the next.
  while (sheet.offsetHeight && document.fonts.status === "loading") await document.fonts.ready;
  const { width, height } = sheet.getBoundingClientRect();
  return JSON.stringify({
    size: [Math.ceil(width), Math.ceil(height)],
    grids: [...sheet.querySelectorAll(".grid")].map(gridOf),
    words: wordsOf(sheet),
  });
}

/** Each font is resized, so that one em is the height of its capitals. */
function declare({ family, style, url, emSize }) {
  if (declared.has(family + url)) return;
  declared.add(family + url);
  const [weight, slant] = style.split("-");
  const face = new FontFace(family, `url("${url}")`, {
    weight,
    style: slant,
    sizeAdjust: `${100 * emSize}%`,
    ascentOverride: `${(100 * ASCENT) / emSize}%`,
    descentOverride: `${(100 * DESCENT) / emSize}%`,
    lineGapOverride: "0%",
  });
  document.fonts.add(face);
}

const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];

function gridOf(grid) {
  const style = getComputedStyle(grid);
  const cells = [...grid.querySelectorAll("i")];
  return {
    ...grid.dataset,
    size: parseFloat(style.fontSize),
    family: lookOf(grid).family,
    isLight: isLight(cells.find((cell) => cell.textContent) ?? grid),
    texts: cells.map((cell) => (cell.matches(".hole") ? null : cell.textContent)),
    centres: cells.map((cell) => middle(cell.getBoundingClientRect())),
    inks: cells.map(inkOf),
  };
}

/** The left, top, right and bottom of a cell's ink. */
function inkOf(cell) {
  if (!cell.textContent) return [0, 0, 0, 0];
  const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(cell);
  const font = `${fontStyle} ${fontWeight} ${INK_SIZE}px ${fontFamily}`;
  if (font !== canvas.lastFont) canvas.font = canvas.lastFont = font;
  const ink = canvas.measureText(cell.textContent);
  range.selectNodeContents(cell);
  const box = range.getBoundingClientRect();
  const scale = parseFloat(fontSize) / INK_SIZE;
  const baseline = middle(box)[1] + parseFloat(fontSize) / 2;
  return [
    box.x - scale * ink.actualBoundingBoxLeft,
    baseline - scale * ink.actualBoundingBoxAscent,
    box.x + scale * ink.actualBoundingBoxRight,
    baseline + scale * ink.actualBoundingBoxDescent,
  ];
}

/** The print outside the grids' cells. A word ends at a space, a tag or a line's end. */
function wordsOf(sheet) {
  const walker = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim() && !node.parentElement.closest(".grid i")) nodes.push(node);
  }
  const looks = nodes.map((node) => lookOf(node.parentElement));
  // The box round a turned letter gives its middle, but not its width.
  const turned = nodes.map(letterBoxes);
  const hasTurns = looks.some((look) => look.turn);
  sheet.classList.toggle("unturned", hasTurns);
  const upright = hasTurns ? nodes.map(letterBoxes) : turned;
  sheet.classList.remove("unturned");
  return nodes.flatMap((node, at) => split(node.data, looks[at], turned[at], upright[at]));
}

function letterBoxes(node) {
  return node.data.split("").map((_, at) => {
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return [...range.getClientRects()].at(-1);
  });
}

function split(text, look, turned, upright) {
  const words = [];
  const [length, level] = look.isVertical ? ["height", "x"] : ["width", "y"];
  text.split("").forEach((letter, at) => {
    if (!letter.trim()) return;
    const goesOn = text[at - 1]?.trim() && upright[at - 1][level] === upright[at][level];
    if (!goesOn) words.push({ ...look, text: "", letters: [] });
    words.at(-1).text += letter;
    words.at(-1).letters.push([...middle(turned[at]), upright[at][length]]);
  });
  return words;
}

function lookOf(element) {
  const style = getComputedStyle(element);
  const isVertical = style.writingMode !== "horizontal-tb";
  let turn = isVertical ? 90 : 0;
  for (let own = element; own; own = own.parentElement) {
    turn += parseFloat(getComputedStyle(own).rotate) || 0;
  }
  return {
    role: element.closest("[data-role]")?.dataset.role ?? "furniture",
    item: element.closest("[data-item]")?.dataset.item,
    family: style.fontFamily.split(",")[0].replaceAll('"', ""),
    size: parseFloat(style.fontSize),
    tracking: parseFloat(style.letterSpacing) || 0,
    isLight: isLight(element),
    isVertical,
    turn,
  };
}

/** Whether its letters are lighter than what lies behind them. */
function isLight(element) {
  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const grey = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;
  const ink = grey(channels(getComputedStyle(element).color));
  for (let own = element; own; own = own.parentElement) {
    const ground = channels(getComputedStyle(own).backgroundColor);
    if (ground[3] !== 0) return ink > grey(ground);
  }
  return false;
}
