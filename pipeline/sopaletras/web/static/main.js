// The page's state, and what each action does to it.
import * as api from "./api.js";
import { HINTS, TEXT_CELL, cellsOf, centre, letterAt, pitch, puzzleMarks, shape, square, warningFrames } from "./marks.js";
import { $, ask, describeCell, saveFile, showChoices, showOffers, showUnsure, showWords } from "./panel.js";
import { text, translatePage } from "./texts.js";
import { Viewport } from "./viewport.js";

const MAX_BYTES = 50 * 1024 ** 2;
const ZOOM_STEP = 1.5;
const SUFFIXES = { "application/pdf": "pdf", "image/png": "png", "image/jpeg": "jpg" };
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let upload = null; // { file, password }: a reply counts only while its upload is still this one
let records = [];
let pageAt = 0, puzzleAt = 0, selected = null, cursor = null;
let changes = Promise.resolve();

const page = () => records[pageAt];
const puzzle = () => page()?.puzzles[puzzleAt];
const wordsOf = (grid) => grid.words.map((word) => word.word);
const stem = () => upload.file.name.replace(/\.[^.]*$/, "");
const levelIn = (grid) => (word) => ($("spoiler").checked ? (grid.hints?.get(word.word) ?? HINTS.none) : HINTS.word);
const viewport = new Viewport($("view"), { onTap: tapAt, onBox: boxDrawn });

function fail(error) {
  $("alert").textContent = error.message;
}

async function send(fields) {
  const { file } = upload;
  $("alert").textContent = "";
  $("status").textContent = text("uploading", file);
  Object.assign($("progress"), { hidden: false, value: 0 });
  const sent = upload;
  try {
    const reply = await api.solve({ ...upload, ...fields }, (share) => {
      if (sent !== upload) return;
      if (share < 1) $("progress").value = share;
      else {
        $("progress").removeAttribute("value");
        $("status").textContent = text("reading", file);
      }
    });
    return sent === upload ? reply : null;
  } catch (error) {
    if (sent === upload) fail(error);
    return null;
  } finally {
    if (sent === upload) [$("progress").hidden, $("status").textContent] = [true, ""];
  }
}

async function open(file, password = "") {
  if (!file) return;
  if (file.size > MAX_BYTES) return fail(new Error(`${file.name}: ${text("tooLarge")}`));
  [upload, records] = [{ file, password }, []];
  $("viewer").hidden = $("side").hidden = $("unlock").hidden = true;
  $("welcome").hidden = false;
  const reply = await send({ words: $("typed").value });
  if (!reply) return;
  if (reply.every((record) => record.status === "error")) {
    const locked = reply[0].message.includes("--password");
    $("unlock").hidden = !(locked || password);
    return fail(new Error(`${file.name}: ${locked ? text("needsPassword") : reply[0].message}`));
  }
  records = reply.map((record) => ({ ...record, typed: $("typed").value }));
  $("typed").value = "";
  showPage(Math.max(records.findIndex((record) => record.puzzles.length), 0));
}

function showPage(at) {
  [pageAt, puzzleAt, selected, cursor] = [at, 0, null, null];
  const record = page();
  $("welcome").hidden = true;
  $("viewer").hidden = false;
  $("box").hidden = !record.unit;
  setBoxing(false);
  showChoices("page", records.map((each) => text("page", { number: each.page })), at);
  const grid = puzzle()?.grid ?? [""];
  viewport.fit(record.width ?? (grid[0].length + 1) * TEXT_CELL, record.height ?? (grid.length + 1) * TEXT_CELL);
  showPicture(record).catch(fail);
  render();
  for (const each of record.puzzles) if (!each.words.length && !each.offers) offerWords(each).catch(fail);
}

async function showPicture(record) {
  const photo = $("photo");
  URL.revokeObjectURL(photo.getAttribute("href"));
  photo.removeAttribute("href");
  if (!record.unit) return;
  const own = record.unit === "px" && (await isShowable(upload.file, record));
  const picture = own ? upload.file : await api.preview({ ...upload, page: record.page });
  if (record !== page()) return;
  const attributes = { href: URL.createObjectURL(picture), width: record.width, height: record.height };
  for (const [name, value] of Object.entries(attributes)) photo.setAttribute(name, value);
}

// Only a JPEG is shown as it is: other formats may be transparent. Its type comes from its name, which may lie.
async function isShowable(file, record) {
  if (file.type !== "image/jpeg") return false;
  const bitmap = await createImageBitmap(file).catch(() => null);
  const fits = bitmap?.width === record.width && bitmap?.height === record.height;
  bitmap?.close();
  return fits;
}

function render() {
  const [record, current] = [page(), puzzle()];
  const shown = (grid) => (word) => (selected === null || (grid === current && word.word === selected) ? levelIn(grid)(word) : HINTS.none);
  $("marks").replaceChildren(...record.puzzles.flatMap((grid) => puzzleMarks(grid, shown(grid))), ...warningFrames(record));
  $("pointer").replaceChildren(...(cursor ? [square(current, cursor, "cursor")] : []));
  $("side").hidden = !current;
  const words = record.puzzles.flatMap((grid) => grid.words);
  const found = words.filter((word) => word.found).length;
  $("status").textContent = words.length ? text("count", { name: upload.file.name, found, total: words.length }) : current ? text("noWords") : "";
  // The server's advice on flags is for the command line.
  const advice = (record.message ?? "").split(/(?<=\.) /).filter((sentence) => !/--|No word list|ninguna lista/.test(sentence)).join(" ");
  $("alert").textContent = record.message?.includes("--region") ? text("noPuzzle") : advice;
  if (!current) return;
  showChoices("puzzle", record.puzzles.map((_, index) => text("puzzle", { number: index + 1 })), puzzleAt);
  showWords(current, {
    levelOf: levelIn(current),
    selected,
    onTap: tapWord,
    onEdit: editWord,
    onRemove: (word) => changeWords((all) => all.filter((other) => other !== word.word)),
  });
  showOffers((current.offers ?? []).filter((word) => !wordsOf(current).includes(word)), (accepted) => changeWords((all) => [...all, ...accepted]));
  showUnsure(current, fixCell);
}

async function offerWords(grid) {
  grid.offers = wordsOf(await api.place({ grid: grid.grid, discover: true }));
  if (grid === puzzle()) render();
}

// Changes go one after another, each from the result of the last.
function change(edit) {
  const grid = puzzle();
  changes = changes.then(async () => {
    const placed = await api.place({ grid: grid.grid, tokens: grid.tokens, centres: grid.centres, unsure: grid.unsure, words: wordsOf(grid), ...edit(grid) });
    for (const word of placed.words) {
      const old = grid.words.find((each) => each.word === word.word);
      Object.assign(word, { box: old?.box, note: old?.note });
    }
    Object.assign(grid, { tokens: undefined, filled: undefined }, placed);
    if (!wordsOf(grid).includes(selected)) selected = null;
    if (grid === puzzle()) render();
  }).catch(fail);
}

const changeWords = (edit) => change((grid) => ({ words: edit(wordsOf(grid)) }));

async function editWord({ word }) {
  const typed = await ask(text("word"), word);
  if (typed) changeWords((all) => all.map((other) => (other === word ? typed : other)));
}

async function fixCell([row, column]) {
  const typed = await ask(text("cellLetter", { row, column }), letterAt(puzzle(), [row, column]), "[\\p{L}\\p{N}?]");
  if (!typed) return;
  change((grid) => ({
    grid: grid.grid.map((letters, at) => (at + 1 === row ? [...letters].map((old, c) => (c + 1 === column ? typed : old)).join("") : letters)),
    unsure: grid.unsure.filter((cell) => cell[0] !== row || cell[1] !== column),
  }));
}

function tapWord(word) {
  const grid = puzzle();
  const level = levelIn(grid)(word);
  if (level < HINTS.word) {
    (grid.hints ??= new Map()).set(word.word, word.found ? level + 1 : HINTS.word);
    selected = word.word;
  } else selected = selected === word.word ? null : word.word;
  render();
  if (!selected || !word.found) return;
  viewport.reveal(centre(grid, word.start));
  $("view").scrollIntoView({ block: "nearest" });
  $("cursor").textContent = $("words").querySelector("[aria-pressed=true]").textContent;
}

function tapAt([x, y]) {
  const away = (grid, cell) => Math.hypot(centre(grid, cell)[0] - x, centre(grid, cell)[1] - y);
  for (const [at, grid] of page().puzzles.entries()) {
    const cell = cellsOf(grid).reduce((best, other) => (away(grid, other) < away(grid, best) ? other : best));
    if (away(grid, cell) > 0.8 * pitch(grid, cell)) continue;
    [puzzleAt, cursor] = [at, cell];
    render();
    return fixCell(cell);
  }
}

function pressKey(event) {
  const zoom = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[event.key];
  const step = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey) return;
  if (zoom) viewport.zoom(zoom, cursor && centre(puzzle(), cursor));
  else if (event.key === "Enter" && cursor) fixCell(cursor);
  else if (step && puzzle()) {
    const next = cursor ? [cursor[0] + step[0], cursor[1] + step[1]] : cellsOf(puzzle())[0];
    if (centre(puzzle(), next)) cursor = next;
    viewport.reveal(centre(puzzle(), cursor));
    $("cursor").textContent = describeCell(puzzle(), cursor);
    render();
  } else return;
  event.preventDefault();
}

function setBoxing(on) {
  viewport.boxing = on;
  $("box").setAttribute("aria-pressed", on);
  $("view").classList.toggle("boxing", on);
  $("region").hidden = !on;
}

async function boxDrawn([x, y, width, height], finished) {
  $("pointer").replaceChildren(shape("rect", { class: "cursor", x, y, width, height }));
  if (!finished) return;
  const [at, { typed }] = [pageAt, page()];
  const reply = await send({ region: [x, y, width, height].join(), pages: page().page, words: typed });
  if (!reply) return;
  if (reply[0].status === "error") return fail(new Error(reply[0].message));
  records[at] = { ...reply[0], typed };
  showPage(at);
}

function submitted(id, action) {
  $(id).onsubmit = (event) => {
    event.preventDefault();
    action(new FormData(event.target));
  };
}

translatePage();
$("take").onclick = () => $("camera").click();
$("choose").onclick = () => $("file").click();
for (const input of [$("file"), $("camera")]) {
  input.onchange = () => {
    open(input.files[0]);
    input.value = "";
  };
}
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  open(event.dataTransfer.files[0]);
};
document.onpaste = (event) => open(event.clipboardData.files[0]);
$("page").onchange = () => showPage(Number($("page").value));
$("puzzle").onchange = () => {
  [puzzleAt, selected, cursor] = [Number($("puzzle").value), null, null];
  render();
};
$("spoiler").onchange = () => {
  selected = null;
  if (page()) render();
};
$("zoom-in").onclick = () => viewport.zoom(ZOOM_STEP);
$("zoom-out").onclick = () => viewport.zoom(1 / ZOOM_STEP);
$("zoom-fit").onclick = () => viewport.fit();
$("box").onclick = () => setBoxing(!viewport.boxing);
$("view").onkeydown = pressKey;
submitted("unlock", () => open(upload.file, $("password").value));
submitted("region", (fields) =>
  boxDrawn(["x", "y", "width", "height"].map((name, at) => (fields.get(name) / 100) * (at % 2 ? page().height : page().width)), true));
submitted("add", () => {
  const typed = $("new-word").value.split(/[,;]/);
  $("new-word").value = "";
  changeWords((all) => [...all, ...typed]);
});
$("download").onclick = () =>
  changes
    .then(() => api.draw(upload, records.filter((record) => record.status !== "error")))
    .then((blob) => saveFile(blob, `${stem()}.solved.${SUFFIXES[blob.type]}`))
    .catch(fail);
$("download-text").onclick = async () => {
  await changes;
  const { grid, tokens } = puzzle();
  const lines = [`${grid.length} ${[...grid[0]].length}`, ...(tokens?.map((row) => row.join(" ")) ?? grid), "", wordsOf(puzzle()).join(","), ""];
  saveFile(new Blob([lines.join("\n")], { type: "text/plain" }), `${stem()}.read.txt`);
};
