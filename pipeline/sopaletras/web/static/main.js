// Opening files and earlier sessions, and wiring the page's controls to the one that is open.
import * as api from "./api.js";
import * as downloads from "./downloads.js";
import { HINTS } from "./marks.js";
import { $, ask, button } from "./panel.js";
import { Screen, needsChecking } from "./screen.js";
import * as store from "./store.js";
import { text, translatePage } from "./texts.js";
import { Viewport } from "./viewport.js";

const MAX_BYTES = 50 * 1024 ** 2;
const RETRY_MS = 2000;

/** @type {Screen | null} */
let screen = null;
let [opening, reading] = [new AbortController(), new AbortController()];
const viewport = new Viewport($("view"), $("turned"), { onTap: (point) => screen?.tap(point), onDrag: (...drag) => screen?.drag(...drag) });

/** @param {string} message */
function fail(message) {
  if (screen) screen.fail(message);
  else $("alert").textContent = message;
}

/** @param {Session | null} session null for the start page */
function show(session) {
  if (screen) screen.isClosed = true;
  reading.abort();
  screen = session && new Screen(session, viewport);
  document.body.classList.toggle("solving", Boolean(session));
  localStorage.setItem("open", String(session?.id ?? ""));
  $("status").textContent = $("alert").textContent = "";
  $("photo").removeAttribute("href");
  if (!session) showRecent();
}

async function showRecent() {
  const recent = await store.recent().catch(() => []);
  $("recent").hidden = !recent.length;
  $("recent-list").replaceChildren(...recent.map(({ id, name }) => button(name, () => reopen(id))));
}

/** The puzzle on the screen stays until the new file has proved readable. @param {File | undefined} file */
async function open(file, password = "") {
  if (!file) return;
  if (file.size > MAX_BYTES) return fail(`${file.name}: ${text("tooLarge")} ${text("tryAnother")}`);
  opening.abort();
  const own = (opening = new AbortController());
  /** @type {Session} */
  const session = { id: Date.now(), file, password, typed: $("typed").value, pages: [], pageAt: 0, puzzleAt: 0, undo: [], redo: [] };
  [$("progress").hidden, $("status").textContent] = [false, text("reading", file)];
  try {
    const pages = api.solve(session, {}, own.signal);
    const { value: first } = await pages.next();
    if (first.status === "error" && first.total === 1) return await refuse(file, first.message);
    session.pages.push(first);
    show(session);
    [reading, opening] = [own, new AbortController()];
    screen?.editor.goTo(0);
    store.add(session).catch(() => fail(text("notKept")));
    readOn(session, pages, own.signal);
  } catch (error) {
    if (!own.signal.aborted) fail(/** @type {Error} */ (error).message);
  } finally {
    $("progress").hidden = true;
    if (!screen) $("status").textContent = "";
  }
}

/** @param {File} file @param {string} message */
async function refuse(file, message) {
  const isPdf = (await file.slice(0, 1024).text()).includes("%PDF-");
  const isLocked = isPdf && (await file.text()).includes("/Encrypt");
  fail(`${file.name}: ${isLocked ? text("needsPassword") : `${message} ${text("tryAnother")}`}`);
  if (isLocked) ask(text("password"), "", ".+", "password").then((password) => (password ? open(file, password) : undefined));
}

/** A book's other pages, for as long as it takes. @param {Session} session @param {AsyncGenerator<Page> | null} pages @param {AbortSignal} signal */
async function readOn(session, pages, signal) {
  while (session.pages.length < session.pages[0].total && !signal.aborted) {
    try {
      for await (const page of pages ?? api.solve(session, { pages: `${session.pages.length + 1}-` }, signal)) {
        const wasEmpty = !session.pageAt && session.pages.every((each) => !each.puzzles.length);
        session.pages.push(page);
        if (wasEmpty && page.puzzles.length) screen?.editor.goTo(session.pages.length - 1);
        else screen?.editor.touch();
      }
    } catch (error) {
      if (!signal.aborted) fail(/** @type {Error} */ (error).message);
      if (!(error instanceof api.Offline)) return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    pages = null;
  }
}

/** @param {number} id */
async function reopen(id) {
  const session = await store.load(id).catch(() => null);
  if (session?.locked) session.password = (await ask(text("password"), "", ".+", "password")) ?? "";
  show(session);
  if (!session) return;
  screen?.editor.touch();
  readOn(session, null, (reading = new AbortController()).signal);
}

/** @param {string} id @param {(open: Screen) => unknown} action */
function onPress(id, action) {
  $(id)[$(id).tagName === "FORM" ? "onsubmit" : $(id).tagName === "SELECT" ? "onchange" : "onclick"] = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if ($("downloads").contains(event.target)) $("downloads").close();
    try {
      if (screen) await action(screen);
    } catch (error) {
      fail(/** @type {Error} */ (error).message);
    }
  };
}

translatePage();
$("home").onclick = () => show(null);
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
  open(event.dataTransfer?.files[0]);
};
// Office programs put a picture of the text on the clipboard too.
document.onpaste = ({ clipboardData }) => clipboardData?.getData("text/plain") || open(clipboardData?.files[0]);
document.onkeydown = (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
  if (isUndo && !document.activeElement?.matches("input, textarea")) screen?.editor.step(event.shiftKey ? "redo" : "undo");
};
$("forget").onclick = async () => {
  for (const { id } of await store.recent()) await store.forget(id);
  showRecent();
};
$("typed").value = localStorage.getItem("typed") ?? "";
$("typed").oninput = () => localStorage.setItem("typed", $("typed").value);
$("spoiler").checked = localStorage.getItem("spoiler") === "true";
$("spoiler").onchange = () => {
  localStorage.setItem("spoiler", $("spoiler").checked);
  $("offers").open = !$("spoiler").checked;
  screen?.render();
};
$("view").onkeydown = (/** @type {KeyboardEvent} */ event) => screen?.pressKey(event);

onPress("undo", ({ editor }) => editor.step("undo"));
onPress("redo", ({ editor }) => editor.step("redo"));
onPress("hint", (open) => open.hint());
onPress("box", (open) => open.toggleBoxing());
onPress("fit", () => viewport.fit());
onPress("page", ({ editor }) => editor.goTo(Number($("page").value)));
onPress("previous", ({ editor, session }) => editor.goTo(session.pageAt - 1));
onPress("next", ({ editor, session }) => editor.goTo(session.pageAt + 1));
onPress("to-check", ({ editor, session: { pages, pageAt } }) => {
  const later = pages.findIndex((page, at) => at > pageAt && needsChecking(page));
  editor.goTo(later < 0 ? pages.findIndex(needsChecking) : later);
});
onPress("puzzle", ({ editor, session }) => {
  session.puzzleAt = Number($("puzzle").value);
  editor.touch();
});
onPress("region", (open) => {
  const { width, height } = open.editor.page;
  return open.readBox([...new FormData($("region")).values()].map((share, at) => (Number(share) / 100) * Number(at % 2 ? height : width)));
});
onPress("add", (open) => {
  open.add($("new-words").value);
  $("new-words").value = "";
});
onPress("more", () => $("downloads").showModal());
onPress("download", (open) => downloads.marked(open.session, open.shown));
onPress("download-all", ({ session }) => downloads.marked(session, () => HINTS.word));
onPress("download-text", ({ session, editor }) => editor.puzzle && downloads.asText(session, editor.puzzle));
onPress("download-key", ({ session }) => downloads.key(session));
onPress("download-report", ({ session }) => downloads.findings(session));
reopen(Number(localStorage.getItem("open")));
