// Work that is kept in the browser, until its user deletes it. The file is written once, and the rest at every change.
import { answer, using } from "./database.js";
import { FORMAT, upgraded, withLastPages } from "./formats.js";
import { merged } from "./state.js";

const EARLIER_CHANGES = "last-changes"; // of formats 2 and 3
const TRAY = "tray";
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
export function noteChanges({ id, edits, undone, saved, pageAt, puzzleAt, view, onlyLeft }) {
  const known = new Set(saved);
  const brief = edits.map((edit) => (known.has(edit.id) ? { id: edit.id } : edit));
  const note = JSON.stringify({ edits: brief, undone, saved, pageAt, puzzleAt, view, onlyLeft });
  try {
    localStorage.setItem(noteOf(id), note);
  } catch {
    localStorage.removeItem(noteOf(id)); // it is full, and an older note would undo what the database gets
  }
  return note;
}

/** @param {Session} session @param {string} note */
async function write(session, note) {
  const { file, blank, password, saved, ...work } = session; // a PDF's password is never stored
  if (!(await using("files", (files) => answer(files.count(work.id))))) {
    const content = { ...(await packed(file)), blank: blank && (await packed(blank)) };
    await using("files", (files) => answer(files.put(content, work.id)));
    navigator.storage?.persist?.();
  }
  const edits = await using("work", async (shelf) => {
    const before = await answer(shelf.get(work.id));
    const own = { ...work, ...together(work, before && upgraded(before), saved) };
    await answer(shelf.put({ ...own, format: FORMAT, name: file.name, locked: Boolean(password) }, work.id));
    return own.edits;
  });
  session.edits = merged(session.edits, edits, idsOf(work.edits));
  session.saved = idsOf(edits);
  if (localStorage.getItem(noteOf(work.id)) === note) localStorage.removeItem(noteOf(work.id));
  otherTabs.postMessage(work.id);
}

/** @param {Work} ours @param {Work | undefined} theirs @param {string[]} shared @returns {Work} */
function together(ours, theirs, shared) {
  const readings = theirs && theirs.readings.length > ours.readings.length ? theirs.readings : ours.readings;
  const edits = theirs ? merged(ours.edits, theirs.edits, shared) : ours.edits;
  return { readings, edits, answers: ours.answers };
}

/** Take in what other tabs have changed. @param {Session} session */
export function refresh(session) {
  const own = saving.then(async () => {
    const stored = await using("work", (shelf) => answer(shelf.get(session.id)));
    if (!stored?.format) return;
    const answers = { ...stored.answers, ...session.answers };
    Object.assign(session, together(session, stored, session.saved), { answers, saved: idsOf(stored.edits) });
  });
  return (saving = own.catch(() => {}));
}

/** @param {() => void} listener */
export const onSavedElsewhere = (listener) => otherTabs.addEventListener("message", listener);

/** The newest first. @returns {Promise<Stored[]>} */
export async function recent() {
  await saving;
  return (await using("work", (shelf) => answer(shelf.getAll()))).map(upgraded).reverse();
}

/** @param {number} id @returns {Promise<(Session & {locked: boolean}) | null>} */
export async function load(id) {
  const stored = await using("work", (shelf) => answer(shelf.get(id)));
  const file = await using("files", (files) => answer(files.get(id)));
  if (!stored || !file) return null;
  const work = upgraded(withLastPages(stored, noted(EARLIER_CHANGES)));
  const note = noted(noteOf(id));
  const edits = note ? merged(note.edits, work.edits, note.saved) : work.edits;
  const files = { file: unpacked(file), blank: file.blank && unpacked(file.blank) };
  const session = { ...work, ...note, ...files, edits, saved: idsOf(work.edits), password: "" };
  return { ...session, pageAt: Math.min(session.pageAt, work.readings.length - 1) };
}

/** @param {number} id */
export async function forget(id) {
  localStorage.removeItem(noteOf(id));
  if (noted(EARLIER_CHANGES)?.id === id) localStorage.removeItem(EARLIER_CHANGES);
  await using("work", (shelf) => answer(shelf.delete(id)));
  await using("files", (files) => answer(files.delete(id)));
}

/** The sheets that wait to be graded. A phone may close the page while its camera is open. @returns {Promise<File[]>} */
export const tray = async () => (await using("files", (files) => answer(files.getAll(trayRange())))).map(unpacked);

const trayRange = () => IDBKeyRange.bound([TRAY], [TRAY, []]);

/** @param {File} file @param {number} at */
export async function putInTray(file, at) {
  const content = await packed(file);
  await using("files", (files) => answer(files.put(content, [TRAY, at])));
}

export const emptyTray = () => using("files", (files) => answer(files.delete(trayRange())));
