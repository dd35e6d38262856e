// What each control does to the session that is open.
import { addBlank, addSheets, changeClass } from "./class-files.js";
import { addWords, editTitle } from "./corrections.js";
import { $, ask, onFiles } from "./dom.js";
import * as downloads from "./downloads.js";
import { isFlat, setFlat } from "./flat.js";
import { askRoster, makeWorksheet } from "./making.js";
import { makeTabStop, moveInList } from "./panel.js";
import { text } from "./texts.js";
import { needsChecking } from "./warnings.js";

/** @typedef {import("./screen.js").Screen} Screen */

/** @type {Record<string, (open: Screen) => unknown>} */
const DOWNLOADS = {
  download: ({ editor, shown }) => downloads.marked(editor, shown),
  share: ({ editor, shown }) => downloads.marked(editor, shown),
  "download-all": ({ editor }) => downloads.marked(editor),
  "download-text": ({ editor }) => downloads.asText(editor),
  "download-key": ({ editor }) => downloads.report(editor, "key", "key.pdf"),
  "download-report": ({ editor }) => downloads.report(editor, "check", "findings.csv"),
  "download-graded": ({ editor }) => downloads.marked(editor, undefined, "grades"),
  "download-pupil": ({ editor }) => downloads.onePupil(editor),
  "download-workbook": ({ editor }) => downloads.scores(editor, "workbook", "scores.xlsx"),
  "download-scores": ({ editor }) => downloads.scores(editor, "scores", "scores.csv"),
  "make-again": ({ editor }) => makeWorksheet(downloads.recordsOf(editor)),
};

/** @type {Record<string, (open: Screen, event: any) => unknown>} */
const ACTIONS = {
  undo: ({ editor }) => editor.step("undo"),
  redo: ({ editor }) => editor.step("redo"),
  hint: (open, event) => event.detail < 2 && open.hint(),
  "play-again": ({ editor }) => editor.edit("playAgain", editor.here()),
  "show-all": ({ editor }) => editor.edit("showAll", editor.here()),
  "remove-grid": ({ editor }) => editor.edit("removeGrid", editor.here()),
  "set-aside": (open) => open.toggleSetAside(),
  box: (open) => open.toggleBoxing(),
  flat(open) {
    setFlat(!isFlat());
    open.render();
  },
  title: ({ editor }) => editTitle(editor),
  fit: ({ viewport }) => viewport.fit(),
  more: () => $("downloads").showModal(),
  page: ({ editor }) => editor.goTo(Number($("page").value)),
  previous: ({ editor, session }) => editor.goTo(session.pageAt - 1),
  next: ({ editor, session }) => editor.goTo(session.pageAt + 1),
  "to-check"({ editor, session }) {
    const doubtful = [...editor.pages.keys()].filter((at) => needsChecking(session, editor.pages[at]));
    editor.goTo(doubtful.find((at) => at > session.pageAt) ?? doubtful[0]);
  },
  "to-class"({ editor, session }) {
    session.isAtTable = true;
    editor.touch();
  },
  async names({ editor }) {
    const roster = await askRoster(editor.layout.roster);
    if (roster) changeClass(editor, { roster });
  },
  async "class-name"({ editor }) {
    const name = await ask(text("className"), editor.layout.name);
    if (name) changeClass(editor, { name });
  },
  "take-sheet": () => $("sheet-camera").click(),
  "choose-sheets": () => $("sheets").click(),
  "choose-blank": () => $("blank").click(),
  move: () => $("move").setAttribute("aria-pressed", $("move").getAttribute("aria-pressed") !== "true"),
  spoiler({ editor, session }) {
    session.isPlaying = $("spoiler").checked;
    editor.touch();
  },
  puzzle({ editor, session }) {
    session.puzzleAt = Number($("puzzle").value);
    editor.touch();
  },
  "only-left"({ editor, session }) {
    session.onlyLeft = $("only-left").checked;
    editor.touch();
  },
  region(open) {
    const { width, height } = open.editor.page;
    const shares = [...new FormData($("region")).values()].map((share) => Number(share) / 100);
    return open.readBox(shares.map((share, at) => share * Number(at % 2 ? height : width)));
  },
  add({ editor }) {
    addWords(editor, $("new-words").value);
    $("new-words").value = "";
  },
};

/** @param {() => Screen | null} current @param {(message: string) => void} fail */
export function wireControls(current, fail) {
  /** @param {string} id @param {(open: Screen, event: any) => unknown} action */
  function onPress(id, action) {
    const name = $(id).matches("form") ? "submit" : $(id).matches("button") ? "click" : "change";
    $(id).addEventListener(name, async (/** @type {Event} */ event) => {
      event.preventDefault();
      if ($("downloads").contains(event.target)) $("downloads").close();
      const open = current();
      try {
        if (open) await action(open, event);
      } catch (error) {
        fail(/** @type {Error} */ (error).message);
      }
    });
  }
  for (const [id, action] of Object.entries(ACTIONS)) onPress(id, action);
  for (const [id, take] of Object.entries(DOWNLOADS)) onPress(id, (open) => open.download(() => take(open)));
  const toClass =
    (/** @type {(editor: Screen["editor"], files: File[]) => unknown} */ add) => (/** @type {File[]} */ files) =>
      add(/** @type {Screen} */ (current()).editor, files);
  for (const id of ["sheets", "sheet-camera"]) onFiles(id, toClass(addSheets));
  onFiles(
    "blank",
    toClass((editor, [file]) => addBlank(editor, file)),
  );
  wireKeysAndChoices(current);
}

/** @param {() => Screen | null} current */
function wireKeysAndChoices(current) {
  document.onkeydown = (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    if (isUndo && !document.activeElement?.matches("input, textarea"))
      current()?.editor.step(event.shiftKey ? "redo" : "undo");
  };
  setFlat(localStorage.getItem("flat") === "true");
  $("play-first").checked = localStorage.getItem("spoiler") === "true";
  $("play-first").onchange = () => localStorage.setItem("spoiler", $("play-first").checked);
  $("scroller").onscroll = () => current()?.keepView();
  $("words").onkeydown = moveInList;
  $("words").addEventListener("focusin", (/** @type {FocusEvent} */ event) => makeTabStop(event.target));
  $("view").onkeydown = (/** @type {KeyboardEvent} */ event) => current()?.pressKey(event);
}
