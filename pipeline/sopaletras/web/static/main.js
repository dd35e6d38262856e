// Opening files and earlier sessions, and going between them and the start screen.
import { isSite } from "./api.js";
import { addSheets, newClass } from "./class-files.js";
import { wireControls } from "./controls.js";
import { addList, lacksList } from "./corrections.js";
import { isReady, prepare } from "./device.js";
import { $, onFiles, showAlerts } from "./dom.js";
import { keepWaiting, resumeDownload, stopDownload, waitingFiles } from "./install.js";
import { makeWorksheet, openWorksheet } from "./making.js";
import { asGridAndList, carryOver, newSession, readFirst, readOn, unlock } from "./opening.js";
import { Screen } from "./screen.js";
import { showRecent } from "./start.js";
import * as store from "./store.js";
import { text, translatePage } from "./texts.js";
import { Viewport } from "./viewport.js";

/** @type {Screen | null} */
let screen = null;
let opening = new AbortController();
let reading = new AbortController();
const viewport = new Viewport($("view"), $("turned"), {
  onTap: (point) => screen?.tap(point),
  canDrag: (point) => Boolean(screen?.canDrag(point)),
  onDrag: (...drag) => screen?.drag(...drag),
  onMove: () => screen?.keepView(),
});

/** @param {string} message */
function fail(message) {
  if (screen) screen.fail(message);
  else showAlerts(message ? [{ message, onDismiss: () => fail("") }] : []);
}

/** A puzzle is one step in the browser's history, so that Back returns to the start page. @param {Session | null} session null for that page */
function show(session) {
  if (screen) screen.editor.isClosed = true;
  reading.abort();
  reading = new AbortController();
  screen = session && new Screen(session, viewport, reading.signal);
  document.body.dataset.mode = "start";
  localStorage.setItem("open", String(session?.id ?? ""));
  if (session) history[history.state?.id ? "replaceState" : "pushState"]({ id: session.id }, "");
  $("status").textContent = "";
  showAlerts([]);
  $("photo").removeAttribute("href");
  if (!session) showStart();
  return screen;
}

const showStart = () => showRecent((work) => ("grids" in work ? openWorksheet(work) : reopen(work.id)));

/** A game in view makes the next photo one too. */
const playChoice = () => ({ isPlaying: $("play-first").checked || screen?.session.isPlaying });

/** Words in view on the start screen, or those of a photo that showed no puzzle. */
function typedWords() {
  if (!screen) return $("typed").value;
  return screen.editor.pages.some((page) => page.puzzles.length) ? "" : screen.session.typed;
}

/** @param {Screen | null} earlier */
function ownWords(earlier) {
  const words = earlier?.editor.puzzle?.words ?? [];
  return words.filter((word) => word.isOwn || earlier?.session.typed).map(({ word }) => word);
}

/** The puzzle on the screen stays until the new files have proved readable. @param {(signal: AbortSignal) => Promise<unknown>} read */
async function busyWith(read) {
  opening.abort();
  const own = (opening = new AbortController());
  fail("");
  $("busy").hidden = false;
  try {
    await read(own.signal);
  } catch (error) {
    if (!own.signal.aborted) fail(/** @type {Error} */ (error).message);
  } finally {
    if (own === opening || own === reading) $("busy").hidden = true;
    if (own === opening) $("status").textContent = "";
    screen?.render();
  }
}

/** It is shown once it would outlast a reload. The screen tries again, and tells of a failure. @param {Session} session @param {AbortSignal} signal */
async function showNew(session, signal) {
  await store.save(session).catch(() => {});
  signal.throwIfAborted();
  const opened = /** @type {Screen} */ (show(session));
  if (session.readings[0].puzzles.length) $("typed").value = "";
  [reading, opening] = [opening, new AbortController()];
  opened.editor.goTo(0);
  return opened;
}

/** A photo with no grid may be the list that the puzzle in view lacks. @param {Session} session */
async function servesAsList({ file, readings: [first] }) {
  if (!screen || !file || !lacksList(screen.editor) || first.puzzles.length || first.total > 1) return false;
  await addList(screen.editor, file);
  return true;
}

/** @param {File} file @param {Partial<Session>} settings */
const open = (file, settings = {}) =>
  busyWith(async (signal) => {
    const [typed, words] = [typedWords(), ownWords(screen)];
    const session = newSession({ file, typed, ...playChoice(), ...settings });
    const pages = await readFirst(session, signal);
    if (await servesAsList(session)) return pages.return(null);
    const opened = await showNew(session, signal);
    carryOver(opened.editor, words).catch(() => {});
    readOn(opened, pages, signal);
  });

/** @param {File[]} files */
const openPair = (files) =>
  busyWith(async (signal) => {
    const session = await asGridAndList(files, playChoice(), signal).catch(() => null);
    signal.throwIfAborted();
    await (session ? showNew(session, signal) : openClass(files));
  });

/** Whether all its files were stored. @param {File[]} files */
function openClass(files) {
  const { editor } = /** @type {Screen} */ (show(newClass(screen ? "" : $("typed").value)));
  $("typed").value = "";
  editor.update();
  return addSheets(editor, files);
}

/** Several files are a class's sheets, unless they are a grid and its list. @param {File[]} files */
function take(files) {
  const isPair = files.length === 2 && files.every(({ type }) => type.startsWith("image/"));
  if (screen?.session.isGrading) return addSheets(screen.editor, files);
  if (files.length > 1 && !isPair) return openClass(files);
  if (isSite && files.length && !isReady()) keepWaiting(files);
  if (isPair) openPair(files);
  else if (files.length) open(files[0]);
}

/** Sheets that an earlier release held back until they were graded become a class. */
async function openTray() {
  const files = await store.tray().catch(() => []);
  if (!files.length || !(await openClass(files))) return;
  await store.save(/** @type {Screen} */ (screen).session);
  await store.emptyTray();
}

function stop() {
  opening.abort();
  stopDownload();
  if (isSite) keepWaiting([]);
}

/** A file that is opened while the database answers stays on the screen. @param {number} id */
async function reopen(id) {
  const before = screen;
  const session = id ? await store.load(id).catch(() => null) : null;
  if (screen !== before) return;
  const opened = show(session?.locked && !(await unlock(session)) ? null : session);
  if (!opened) return;
  opened.editor.touch();
  if (!opened.grader) readOn(opened, null, reading.signal);
}

async function takeInOtherTabs() {
  const shown = screen;
  if (!shown) return;
  await store.refresh(shown.session);
  shown.editor.update();
}

async function openSample() {
  const content = await (await fetch("sample.jpg")).blob();
  open(new File([content], text("sampleFile"), { type: "image/jpeg" }), { typed: "" });
}

translatePage();
$("unstarted").remove();
$("licences").hidden = !isSite;
$("privacy").textContent = text(isSite ? "onDevice" : "onServer");
window.onerror = (message) => fail(text("scriptFault", { message }));
window.onunhandledrejection = ({ reason }) => fail(text("scriptFault", { message: reason?.message ?? reason }));
window.onpopstate = ({ state }) => (state?.id ? reopen(state.id) : show(null));
store.onSavedElsewhere(takeInOtherTabs);
document.onvisibilitychange = takeInOtherTabs;
$("home").onclick = () => (history.state?.id ? history.back() : show(null));
$("cancel").onclick = stop;
$("resume").onclick = resumeDownload;
$("grade").onclick = () => openClass([]);
$("worksheet").onclose = () => screen || showStart();
$("sample").onclick = openSample;
$("make").onclick = () => makeWorksheet([]);
for (const id of ["take", "retake"]) $(id).onclick = () => $("camera").click();
for (const id of ["choose", "choose-again"]) $(id).onclick = () => $("file").click();
onFiles("file", take);
onFiles("camera", take);
$("take-list").onclick = () => $("list-photo").click();
onFiles("list-photo", ([file]) => busyWith(async () => screen && addList(screen.editor, file)));
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  take([...(event.dataTransfer?.files ?? [])]);
};
// Office programs put a picture of the text on the clipboard too.
document.onpaste = ({ clipboardData }) =>
  clipboardData?.getData("text/plain") || take([...(clipboardData?.files ?? [])]);
wireControls(() => screen, fail);
const waiting = isSite ? waitingFiles() : [];
if (isSite) prepare();
await reopen(history.state?.id ?? Number(localStorage.getItem("open")));
if ((await waiting).length && /** @type {Screen | null} */ (screen)?.grader) show(null);
take(await waiting);
await openTray();
