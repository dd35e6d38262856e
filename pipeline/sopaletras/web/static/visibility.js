// Which controls a session's state offers. Those that belong to one mode are hidden by the style sheet.
import { lacksList } from "./corrections.js";
import { $ } from "./dom.js";
import { canMark } from "./downloads.js";
import { canFlatten } from "./flat.js";
import { gameScore, isTicked } from "./game.js";
import { canShare } from "./sharing.js";
import { text } from "./texts.js";

/** @param {import("./editor.js").Editor} editor @param {Mode} mode @param {boolean} isBoxing */
export function showControls(editor, mode, isBoxing) {
  const { session, page, puzzle } = editor;
  const words = puzzle?.words ?? [];
  const { isOver } = gameScore(words);
  document.body.dataset.mode = mode;
  $("box").setAttribute("aria-pressed", isBoxing);
  $("undo").disabled = !session.edits.length;
  $("redo").disabled = !session.undone.length;
  $("download-text").disabled = $("make-again").disabled = !puzzle;
  $("box").disabled = !page.unit;
  $("flat").disabled = !canFlatten(page);
  $("share").hidden = !canShare() || !canMark(editor);
  $("take-list").hidden = !lacksList(editor);
  $("title").textContent = `✎ ${puzzle?.title ?? text("addTitle")}`;
  $("region").hidden = !isBoxing;
  $("list").hidden = !puzzle;
  $("puzzle").hidden = page.puzzles.length < 2;
  $("only-left").checked = Boolean(session.onlyLeft);
  $("left-choice").hidden = !session.onlyLeft && !words.some(isTicked);
  $("spoiler-choice").hidden = !words.some((word) => word.found);
  $("spoiler").checked = Boolean(session.isPlaying);
  $("more").disabled = !editor.pages.length;
  $("hint").hidden = $("show-all").hidden = isOver;
  $("ending").hidden = !isOver;
  $("help").textContent = mode === "class" ? "" : text(`${mode}Help`);
  $("set-aside").textContent = text(puzzle?.set_aside ? "putBack" : "setAside");
  $("not-here").hidden = canMark(editor);
  for (const own of document.querySelectorAll("[data-marks]")) own.toggleAttribute("hidden", !canMark(editor));
}
