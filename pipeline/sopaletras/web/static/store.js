// Work that is kept in the browser, until its user deletes it. A file is written once, and the rest at every change.
import { answer, using } from "./database.js";
import { FORMAT, upgraded, withLastPages } from "./formats.js";
import { merged } from "./state.js";

const EARLIER_CHANGES = "last-changes"; // of formats 2 and 3
const TRAY = "tray"; // in which formats 3 and 4 kept sheets that were not graded yet
const otherTabs = new BroadcastChannel("sopaletras");
/** @type {Promise<unknown>} */
let saving = Promise.resolve();

/** @param {number} id */
const noteOf = (id) => `unsaved ${id}`;
/** @param {string} name */
const noted = (name) => JSON.parse(localStorage.getItem(name) ?? "null");
/** @param {Edit[]} edits */
const idsOf = (edits) => edits.map(({ id }) => id);

/** Some browsers will not store a File. @param {File} file */
const packed = async (file) => ({ name: file.name, type: file.type, bytes: await file.arrayBuffer() });
/** @param {{name: string, type: string, bytes: ArrayBuffer}} stored */
const unpacked = ({ name, type, bytes }) => new File([bytes], name, { type });

/** A file with no puzzle is not worth keeping. @param {Session} session */
export function save(session) {
  if (!session.edits.length && !session.readings.some((page) => page.puzzles.length)) return Promise.resolve();
  const note = noteChanges(session);
  const own = saving.then(() => write(session, note));
  saving = own.catch(() => {});
  return own;
}

/** A closing page cuts the database's writes short, and a phone gives no notice of it. This write is done at once. @param {Session} session */
export function noteChanges({ id, edits, undone, saved, pageAt, puzzleAt, view, onlyLeft, isPlaying }) {
  const known = new Set(saved);
  const brief = edits.map((edit) => (known.has(edit.id) ? { id: edit.id } : edit));
  const note = JSON.stringify({ edits: brief, undone, saved, pageAt, puzzleAt, view, onlyLeft, isPlaying });
  try {
    localStorage.setItem(noteOf(id), note);
  } catch {
    localStorage.removeItem(noteOf(id)); // it is full, and an older note would undo what the database gets
  }
  return note;
}

/** @param {Session} session @param {string} note */
async function write(session, note) {
  const { file, password, saved, ...work } = session; // a PDF's password is never stored
  if (file && !(await using("files", (files) => answer(files.count(work.id))))) await putFile(work.id, file);
  const edits = await using("work", async (shelf) => {
    const before = await answer(shelf.get(work.id));
    const own = { ...work, ...together(work, before && upgraded(before), saved) };
    await answer(shelf.put({ ...own, format: FORMAT, locked: Boolean(password) }, work.id));
    return own.edits;
  });
  session.edits = merged(session.edits, edits, idsOf(work.edits));
  session.saved = idsOf(edits);
  if (localStorage.getItem(noteOf(work.id)) === note) localStorage.removeItem(noteOf(work.id));
  otherTabs.postMessage(work.id);
}

/** A class is graded again if its readings are behind. @param {Work} ours @param {Work | undefined} theirs @param {string[]} shared @returns {Work} */
function together(ours, theirs, shared) {
  const isBehind = theirs && !ours.isGrading && theirs.readings.length > ours.readings.length;
  const edits = theirs ? merged(ours.edits, theirs.edits, shared) : ours.edits;
  const parts = { ...theirs?.parts, ...ours.parts };
  return { readings: (isBehind ? theirs : ours).readings, edits, parts, answers: ours.answers };
}

/** Take in what other tabs have changed. @param {Session} session */
export function refresh(session) {
  const own = saving.then(async () => {
    const stored = await using("work", (shelf) => answer(shelf.get(session.id)));
    if (stored?.format !== FORMAT) return;
    const answers = { ...stored.answers, ...session.answers };
    Object.assign(session, together(session, stored, session.saved), { answers, saved: idsOf(stored.edits) });
  });
  return (saving = own.catch(() => {}));
}

/** @param {() => void} listener */
export const onSavedElsewhere = (listener) => otherTabs.addEventListener("message", listener);

/** The newest first. @returns {Promise<(Stored | Worksheet)[]>} */
export async function recent() {
  await saving;
  return (await using("work", (shelf) => answer(shelf.getAll()))).map((work) => upgraded(work)).reverse();
}

/** @param {number} id @returns {Promise<(Session & {locked: boolean}) | null>} */
export async function load(id) {
  const stored = await using("work", (shelf) => answer(shelf.get(id)));
  const file = await using("files", (files) => answer(files.get(id)));
  if (!stored || !(file || stored.isGrading)) return null;
  const work = upgraded(withLastPages(stored, noted(EARLIER_CHANGES)), file?.blank?.name);
  const note = noted(noteOf(id));
  const edits = note ? merged(note.edits, work.edits, note.saved) : work.edits;
  const own = work.isGrading ? undefined : unpacked(file);
  return { ...work, ...note, file: own, edits, saved: idsOf(work.edits), password: "" };
}

/** @param {number} id */
export async function forget(id) {
  localStorage.removeItem(noteOf(id));
  if (noted(EARLIER_CHANGES)?.id === id) localStorage.removeItem(EARLIER_CHANGES);
  await using("work", (shelf) => answer(shelf.delete(id)));
  await using("files", (files) => answer(files.delete(id)));
  await using("files", (files) => answer(files.delete(allOf(id))));
}

/** @param {number | string} id */
const allOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @param {IDBValidKey} key @param {File} file */
async function putFile(key, file, more = {}) {
  const content = { ...(await packed(file)), ...more };
  await using("files", (files) => answer(files.put(content, key)));
  navigator.storage?.persist?.();
}

/** One of the files of a class or a worksheet. @param {number} id @param {string} part @param {File} file @param {object} [read] what it holds */
export const putPart = (id, part, file, read) => putFile([id, part], file, read);

/** Until format 5, a class's two files were one record. @param {number} id @param {string} part @returns {Promise<{file: File, readings?: string[], notes?: object}>} */
export async function partOf(id, part) {
  const get = (/** @type {IDBValidKey} */ key) => using("files", (files) => answer(files.get(key)));
  const stored = (await get([id, part])) ?? (await get(id).then((both) => (part ? both.blank : both)));
  return { file: unpacked(stored), readings: stored.readings, notes: stored.notes };
}

/** The file that a page is of. @param {Session} session @param {Page} page @returns {Promise<Source>} */
export const sourceOf = async ({ id, file, password }, { part }) => ({
  file: file ?? (await partOf(id, part?.id ?? "")).file,
  password,
});

/** @param {Worksheet} worksheet @param {Record<string, File>} files */
export async function saveWorksheet(worksheet, files) {
  for (const [name, file] of Object.entries(files)) await putPart(worksheet.id, name, file);
  await using("work", (shelf) => answer(shelf.put({ ...worksheet, format: FORMAT }, worksheet.id)));
}

/** @returns {Promise<File[]>} */
export const tray = async () => (await using("files", (files) => answer(files.getAll(allOf(TRAY))))).map(unpacked);

export const emptyTray = () => using("files", (files) => answer(files.delete(allOf(TRAY))));
