// Opening files and earlier sessions, and wiring the page's controls to the one that is open.
import * as api from "./api.js";
import * as downloads from "./downloads.js";
import { pause } from "./editor.js";
import { HINTS, needsChecking } from "./game.js";
import { $, ask, button, closing, makeTabStop, moveInList } from "./panel.js";
import { Screen } from "./screen.js";
import * as store from "./store.js";
import { text, translatePage } from "./texts.js";
import { Viewport } from "./viewport.js";

const MAX_BYTES = 50 * 1024 ** 2;
const RETRY_MS = 2000;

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
  else $("alert").textContent = message;
}

/** A puzzle is one step in the browser's history, so that Back returns to the start page. @param {Session | null} session null for that page */
function show(session) {
  if (screen) screen.editor.isClosed = true;
  reading.abort();
  screen = session && new Screen(session, viewport);
  document.body.classList.toggle("solving", Boolean(session));
  document.body.dataset.mode = "solving";
  localStorage.setItem("open", String(session?.id ?? ""));
  if (session) history[history.state?.id ? "replaceState" : "pushState"]({ id: session.id }, "");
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
async function open(file, isGrading = false, password = "") {
  if (!file) return;
  if (file.size > MAX_BYTES) return fail(`${file.name}: ${text("tooLarge")} ${text("tryAnother")}`);
  opening.abort();
  const own = (opening = new AbortController());
  const typed = screen ? "" : $("typed").value; // only words that are in view count, and only for this file
  /** @type {Session} */
  const session = {
    id: Date.now(),
    file,
    password,
    typed,
    pages: [],
    pageAt: 0,
    puzzleAt: 0,
    undo: [],
    redo: [],
    isGrading,
  };
  fail("");
  $("progress").hidden = false;
  $("status").textContent = text("reading", file);
  try {
    const pages = api.solve(session, {}, own.signal);
    const { value: first } = await pages.next();
    if (first.status === "error" && first.total === 1) return await refuse(session, first.message);
    session.pages.push(first);
    show(session);
    if (first.puzzles.length) $("typed").value = "";
    reading = own;
    opening = new AbortController();
    screen?.editor.goTo(0);
    readOn(session, pages, own.signal);
  } catch (error) {
    if (!own.signal.aborted) fail(/** @type {Error} */ (error).message);
  } finally {
    $("progress").hidden = true;
    if (!screen) $("status").textContent = "";
  }
}

const askPassword = () => ask(text("password"), "", { pattern: ".+", type: "password" });

/** @param {Session} session @param {string} message */
async function refuse({ file, isGrading }, message) {
  const isPdf = (await file.slice(0, 1024).text()).includes("%PDF-");
  const isLocked = isPdf && (await file.text()).includes("/Encrypt");
  fail(`${file.name}: ${isLocked ? text("needsPassword") : `${message} ${text("tryAnother")}`}`);
  if (isLocked) askPassword().then((password) => (password ? open(file, isGrading, password) : undefined));
}

/**
 * A book's other pages, for as long as it takes. After a break it is read from its start, since a page of solutions is
 * known only by the puzzles before it.
 * @param {Session} session @param {AsyncGenerator<Page> | null} pages @param {AbortSignal} signal
 */
async function readOn(session, pages, signal) {
  while (session.pages.length < session.pages[0].total && !signal.aborted) {
    try {
      for await (const page of pages ?? api.solve(session, {}, signal)) {
        screen?.fail("", "reading");
        if (page.page <= session.pages.length) continue;
        const wasEmpty = !session.pageAt && session.pages.every((each) => !each.puzzles.length);
        session.pages.push(page);
        if (wasEmpty && page.puzzles.length) screen?.editor.goTo(session.pages.length - 1);
        else screen?.editor.touch();
      }
    } catch (error) {
      if (!signal.aborted) screen?.fail(/** @type {Error} */ (error).message, "reading");
      if (!(error instanceof api.Offline)) return;
      await pause(RETRY_MS);
    }
    pages = null;
  }
}

/** @param {number} id */
async function reopen(id) {
  const session = await store.load(id).catch(() => null);
  if (session?.locked) session.password = (await askPassword()) ?? "";
  show(session);
  if (!session) return;
  screen?.editor.touch();
  readOn(session, null, (reading = new AbortController()).signal);
}

async function takeInOtherTabs() {
  if (screen && (await store.refresh(screen.session).catch(() => false))) screen?.render();
}

/** @param {string} id @param {(open: Screen, event: any) => unknown} action */
function onPress(id, action) {
  $(id)[$(id).tagName === "FORM" ? "onsubmit" : $(id).tagName === "SELECT" ? "onchange" : "onclick"] = async (
    /** @type {Event} */ event,
  ) => {
    event.preventDefault();
    if ($("downloads").contains(event.target)) $("downloads").close();
    try {
      if (screen) await action(screen, event);
    } catch (error) {
      fail(/** @type {Error} */ (error).message);
    }
  };
}

translatePage();
window.onerror = (message) => fail(text("scriptFault", { message }));
window.onunhandledrejection = ({ reason }) => fail(text("scriptFault", { message: reason?.message ?? reason }));
window.onpopstate = ({ state }) => (state?.id ? reopen(state.id) : show(null));
window.onpagehide = () => screen && store.keepLastChanges(screen.session);
store.onSavedElsewhere(takeInOtherTabs);
document.onvisibilitychange = takeInOtherTabs;
$("home").onclick = () => (history.state?.id ? history.back() : show(null));
$("grade").onclick = () => $("sheets").click();
$("take").onclick = () => $("camera").click();
$("choose").onclick = () => $("file").click();
for (const input of [$("file"), $("camera"), $("sheets")]) {
  input.onchange = () => {
    open(input.files[0], input === $("sheets"));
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
  if (isUndo && !document.activeElement?.matches("input, textarea"))
    screen?.editor.step(event.shiftKey ? "redo" : "undo");
};
$("forget").onclick = async () => {
  if ((await closing($("sure"))) !== "yes") return;
  for (const { id } of await store.recent()) await store.forget(id);
  showRecent();
};
$("spoiler").checked = localStorage.getItem("spoiler") === "true";
$("spoiler").onchange = () => {
  localStorage.setItem("spoiler", $("spoiler").checked);
  $("offers").open = !$("spoiler").checked;
  screen?.render();
};
$("only-left").onchange = () => {
  if (screen) screen.session.onlyLeft = $("only-left").checked;
  screen?.editor.touch();
};
$("scroller").onscroll = () => screen?.keepView();
$("words").onkeydown = moveInList;
$("words").addEventListener("focusin", (/** @type {FocusEvent} */ event) => makeTabStop(event.target));
$("view").onkeydown = (/** @type {KeyboardEvent} */ event) => screen?.pressKey(event);

onPress("undo", ({ editor }) => editor.step("undo"));
onPress("redo", ({ editor }) => editor.step("redo"));
onPress("hint", (open, event) => event.detail < 2 && open.hint());
onPress("box", (open) => open.toggleBoxing());
onPress("fit", () => viewport.fit());
onPress("page", ({ editor }) => editor.goTo(Number($("page").value)));
onPress("previous", ({ editor, session }) => editor.goTo(session.pageAt - 1));
onPress("next", ({ editor, session }) => editor.goTo(session.pageAt + 1));
onPress("to-check", ({ editor, session }) => {
  const doubtful = [...session.pages.keys()].filter((at) => needsChecking(session, session.pages[at]));
  editor.goTo(doubtful.find((at) => at > session.pageAt) ?? doubtful[0]);
});
onPress("puzzle", ({ editor, session }) => {
  session.puzzleAt = Number($("puzzle").value);
  editor.touch();
});
onPress("region", (open) => {
  const { width, height } = open.editor.page;
  return open.readBox(
    [...new FormData($("region")).values()].map((share, at) => (Number(share) / 100) * Number(at % 2 ? height : width)),
  );
});
onPress("add", (open) => {
  open.add($("new-words").value);
  $("new-words").value = "";
});
onPress("more", () => $("downloads").showModal());

/** @type {Record<string, (open: Screen) => unknown>} */
const DOWNLOADS = {
  download: ({ session, shown }) => downloads.marked(session, shown),
  "download-all": ({ session }) => downloads.marked(session, () => HINTS.word),
  "download-text": ({ session, editor }) => editor.puzzle && downloads.asText(session, editor.puzzle),
  "download-key": ({ session }) => downloads.key(session),
  "download-report": ({ session }) => downloads.findings(session),
  "download-graded": ({ session }) => downloads.marked(session, () => HINTS.word, "grades"),
  "download-scores": ({ session }) => downloads.scores(session),
};
for (const [id, take] of Object.entries(DOWNLOADS)) onPress(id, (open) => open.download(() => take(open)));
reopen(history.state?.id ?? Number(localStorage.getItem("open")));
