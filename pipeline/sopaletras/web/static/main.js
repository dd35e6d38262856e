// Opening files and earlier sessions, and going between them and the start screen.
import { isSite } from "./api.js";
import { wireControls } from "./controls.js";
import { addList, lacksList } from "./corrections.js";
import { $, onFiles, showAlerts } from "./dom.js";
import { install, sharedFiles } from "./install.js";
import { makeWorksheet } from "./making.js";
import { asGridAndList, asOneFile, carryOver, newSession, readFirst, readOn, unlock } from "./opening.js";
import { Screen } from "./screen.js";
import { showRecent } from "./start.js";
import * as store from "./store.js";
import { text, translatePage } from "./texts.js";
import { addToTray, emptyTray, setUpTray } from "./tray.js";
import { Viewport } from "./viewport.js";

/** @type {Screen | null} */
let screen = null;
let opening = new AbortController();
let reading = new AbortController();
const viewport = new Viewport($("view"), $("turned"), {
  onTap: (point) => screen?.tap(point),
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
  screen = session && new Screen(session, viewport);
  document.body.dataset.mode = "start";
  localStorage.setItem("open", String(session?.id ?? ""));
  if (session) history[history.state?.id ? "replaceState" : "pushState"]({ id: session.id }, "");
  $("status").textContent = "";
  showAlerts([]);
  $("photo").removeAttribute("href");
  if (!session) showRecent(reopen);
  return screen;
}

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
  if (!screen || !lacksList(screen.editor) || first.puzzles.length || first.total > 1) return false;
  await addList(screen.editor, file);
  return true;
}

/** @param {File[]} files @param {Partial<Session>} settings */
const open = (files, settings = {}) =>
  busyWith(async (signal) => {
    const [typed, words] = [typedWords(), ownWords(screen)];
    const session = newSession(await asOneFile(files, signal), { typed, ...settings });
    const pages = await readFirst(session, signal);
    if (await servesAsList(session)) return pages.return(null);
    session.isAtTable = session.isGrading && (session.readings[0].total > 1 || Boolean(session.readings[0].sheets));
    const opened = await showNew(session, signal);
    carryOver(opened.editor, words).catch(() => {});
    readOn(opened, pages, signal).then(() => emptyTrayOnceKept(session));
  });

/** @param {File[]} files */
const openPair = (files) =>
  busyWith(async (signal) => {
    const session = await asGridAndList(files, signal).catch(() => null);
    signal.throwIfAborted();
    await (session ? showNew(session, signal) : addToTray(files));
  });

/** @param {Session} session */
async function emptyTrayOnceKept(session) {
  if (!session.isGrading || !session.readings.some((page) => page.puzzles.length)) return;
  await store.save(session).then(emptyTray, () => {});
}

/** Several files are a class's sheets, unless they are a grid and its list. @param {File[]} files */
function take(files) {
  if (files.length === 2 && files.every(({ type }) => type.startsWith("image/"))) openPair(files);
  else if (files.length > 1) addToTray(files);
  else if (files.length) open(files);
}

/** A file that is opened while the database answers stays on the screen. @param {number} id */
async function reopen(id) {
  const before = screen;
  const session = id ? await store.load(id).catch(() => null) : null;
  if (screen !== before) return;
  const opened = show(session?.locked && !(await unlock(session)) ? null : session);
  if (!opened) return;
  opened.editor.touch();
  readOn(opened, null, (reading = new AbortController()).signal);
}

async function takeInOtherTabs() {
  const shown = screen;
  if (!shown) return;
  await store.refresh(shown.session);
  shown.editor.update();
}

async function openSample() {
  const content = await (await fetch("sample.jpg")).blob();
  open([new File([content], text("sampleFile"), { type: "image/jpeg" })], { typed: "" });
}

translatePage();
if (isSite) install();
$("privacy").textContent = text(isSite ? "onDevice" : "onServer");
window.onerror = (message) => fail(text("scriptFault", { message }));
window.onunhandledrejection = ({ reason }) => fail(text("scriptFault", { message: reason?.message ?? reason }));
window.onpopstate = ({ state }) => (state?.id ? reopen(state.id) : show(null));
store.onSavedElsewhere(takeInOtherTabs);
document.onvisibilitychange = takeInOtherTabs;
$("home").onclick = () => (history.state?.id ? history.back() : show(null));
$("cancel").onclick = () => opening.abort();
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
setUpTray((sheets, blank) => open(sheets, { isGrading: true, blank }));
await reopen(history.state?.id ?? Number(localStorage.getItem("open")));
if (isSite) take(await sharedFiles());
