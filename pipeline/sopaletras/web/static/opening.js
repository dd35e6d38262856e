// From files to a session with its first page, and on through the rest of its pages.
import * as api from "./api.js";
import { $, ask } from "./dom.js";
import { newId } from "./editor.js";
import { MAX_DEATHS, RETRY_MS, Unavailable, pause } from "./failures.js";
import { derive } from "./state.js";
import { sourceOf } from "./store.js";
import { text } from "./texts.js";

const MAX_BYTES = 50 * 1024 ** 2;

/** @param {Partial<Session>} settings @returns {Session} */
export function newSession(settings) {
  const log = { readings: [], edits: [], undone: [], saved: [], answers: {} };
  return {
    id: Date.now(),
    name: settings.file?.name ?? "",
    password: "",
    typed: "",
    pageAt: 0,
    puzzleAt: 0,
    ...log,
    ...settings,
  };
}

/** @param {{name: string}} file @param {string} cause */
const refusal = (file, cause) => new Error(`${file.name}: ${cause} ${text("tryAnother")}`);

/** @param {File} file */
export function checkSize(file) {
  if (file.size > MAX_BYTES) throw new Error(text("tooLarge"));
}

/** @param {Session} session @param {AbortSignal} signal */
const solve = ({ file, password, typed }, signal) =>
  api.solve({ file: /** @type {File} */ (file), password }, { words: typed }, signal);

/** @param {boolean} wasWrong */
export const askPassword = (wasWrong) =>
  ask(text(wasWrong ? "wrongPassword" : "password"), "", { pattern: ".+", type: "password" });

/** Reads its first page, and gives the rest to come. A password is asked for until it is right. @param {Session} session @param {AbortSignal} signal */
export async function readFirst(session, signal) {
  const file = /** @type {File} */ (session.file);
  if (file.size > MAX_BYTES) throw refusal(file, text("tooLarge"));
  for (;;) {
    $("status").textContent = text("reading", file);
    const pages = solve(session, signal);
    const { value: first } = await pages.next().catch((error) => {
      throw error instanceof Unavailable || signal.aborted ? error : refusal(file, error.message);
    });
    if (first.status !== "error" || first.total > 1) {
      session.readings = [first];
      return pages;
    }
    await pages.return(null);
    if (!first.locked) throw refusal(file, first.message);
    session.password = (await askPassword(Boolean(session.password))) ?? "";
    if (!session.password) throw new Error(`${file.name}: ${text("needsPassword")}`);
  }
}

/** Two photos may be a grid and its list, in either order. Gives their session, or else null. @param {File[]} files @param {Partial<Session>} settings @param {AbortSignal} signal */
export async function asGridAndList(files, settings, signal) {
  for (const [file, other] of [files, [...files].reverse()]) {
    const session = newSession({ ...settings, file });
    await (await readFirst(session, signal)).return(null);
    const [puzzle] = derive(session).pages[0].puzzles;
    if (puzzle?.words.length) return null;
    if (!puzzle) continue;
    const { words, warnings } = await api.list(other, puzzle, signal);
    const at = [{ page: 1, puzzle: puzzle.id }];
    return { ...session, edits: [{ id: newId(), kind: "list", at, typed: words.join("\n"), warnings }] };
  }
  return null;
}

/** For a protected PDF that is opened again. Whether it could be. @param {Session} session */
export async function unlock(session) {
  const { pages } = derive(session);
  // Of a class's files, only a protected one has no thumbnails.
  const page = pages.find(({ part }) => !session.parts?.[part?.id ?? ""]?.thumbnails?.[0]);
  if (!page) return true;
  for (let wasWrong = false; ; wasWrong = true) {
    session.password = (await askPassword(wasWrong)) ?? "";
    if (!session.password) return false;
    const failure = await api.preview(await sourceOf(session, page), 1).catch((error) => error);
    if (!(failure instanceof Error) || failure instanceof Unavailable) return true;
  }
}

/**
 * A book's other pages, for as long as it takes. After a break it is read from its start, since a page of solutions is
 * known only by the puzzles before it.
 * @param {import("./screen.js").Screen} screen @param {AsyncGenerator<Page> | null} pages @param {AbortSignal} signal
 */
export async function readOn(screen, pages, signal) {
  const { session } = screen;
  const isUnfinished = () => session.readings.length < session.readings[0].total;
  for (let breaks = 0; (pages || isUnfinished()) && !signal.aborted; pages = null) {
    try {
      for await (const page of pages ?? solve(session, signal)) takePage(screen, page);
    } catch (error) {
      if (!signal.aborted) screen.fail(/** @type {Error} */ (error).message, "reading");
      if (!(error instanceof Unavailable) || (api.isSite && ++breaks === MAX_DEATHS)) return;
      await pause(RETRY_MS);
    }
  }
}

/** A book that opens with a cover turns to its first puzzle. @param {import("./screen.js").Screen} screen @param {Page} page */
function takePage(screen, page) {
  const { session, editor } = screen;
  screen.fail("", "reading");
  if (page.page <= session.readings.length) return;
  const wasEmpty = !session.pageAt && session.readings.every((each) => !each.puzzles.length);
  session.readings = [...session.readings, page];
  if (wasEmpty && page.puzzles.length) editor.goTo(session.readings.length - 1);
  else editor.touch();
}

/** Words that were typed for one photo are for the next too, if it has no list and holds most of them. @param {import("./editor.js").Editor} editor @param {string[]} words */
export async function carryOver(editor, words) {
  const { puzzle } = editor;
  if (!puzzle || puzzle.words.length || !words.length) return;
  const targets = editor.here();
  const placed = await api.place({ grid: puzzle.grid, doubts: puzzle.doubts, words });
  const found = placed.words.filter((word) => word.found).length;
  if (2 * found >= words.length) editor.edit("add", targets, { typed: words.join("\n") });
}
