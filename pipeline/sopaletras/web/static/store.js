// Recent puzzles, kept in the browser. The file is written once, and the rest at every change.
const MAX_RECENT = 6;
const LAST_CHANGES = "last-changes";
const otherTabs = new BroadcastChannel("sopaletras");

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {"files" | "work"} name */
async function shelf(name) {
  if (!database) {
    const opening = indexedDB.open("sopaletras", 1);
    opening.onupgradeneeded = () => ["files", "work"].forEach((each) => opening.result.createObjectStore(each));
    database = answer(opening);
  }
  return (await database).transaction(name, "readwrite").objectStore(name);
}

/** A file with no puzzle is not worth the place of a saved game. @param {Session} session */
export async function save(session) {
  if (!session.pages.some((page) => page.puzzles.length)) return;
  const { file, password, ...work } = session; // a PDF's password is never stored
  if (!(await answer((await shelf("files")).count(work.id)))) await addFile(session);
  const kept = await shelf("work");
  const pages = newest(session.pages, (await answer(kept.get(work.id)))?.pages ?? []);
  await answer(kept.put({ ...work, pages, name: file.name, locked: Boolean(password) }, work.id));
  otherTabs.postMessage(work.id);
  const ids = await answer((await shelf("work")).getAllKeys());
  for (const id of ids.slice(0, -MAX_RECENT)) if (id !== work.id) await forget(Number(id));
}

/** For a page that is closing: that cuts the database's writes short, and this one is done at once. @param {Session} session */
export function keepLastChanges({ id, pages, pageAt, puzzleAt, view, onlyLeft }) {
  const changed = pages.map((page) => (page.changed ? page : null));
  localStorage.setItem(LAST_CHANGES, JSON.stringify({ id, pages: changed, pageAt, puzzleAt, view, onlyLeft }));
}

/** @param {Session} work @returns {Partial<Session>} */
function takeLastChanges(work) {
  const last = JSON.parse(localStorage.getItem(LAST_CHANGES) ?? "{}");
  if (last.id !== work.id) return {};
  localStorage.removeItem(LAST_CHANGES);
  const pages = newest(work.pages, last.pages.slice(0, work.pages.length));
  return last.pageAt < pages.length ? { ...last, pages } : { pages };
}

/** @param {Session} session */
async function addFile({ id, file }) {
  const bytes = await file.arrayBuffer(); // some browsers will not store a File
  await answer((await shelf("files")).put({ name: file.name, type: file.type, bytes }, id));
}

/** Of each page, the copy that was changed last. @param {Page[]} ours @param {Page[]} theirs */
function newest(ours, theirs) {
  const pages = ours.map((page, at) => ((theirs[at]?.changed ?? 0) > (page.changed ?? 0) ? theirs[at] : page));
  return [...pages, ...theirs.slice(ours.length)];
}

/** Take in what other tabs have changed, and say whether there was anything. @param {Session} session */
export async function refresh(session) {
  const stored = await answer((await shelf("work")).get(session.id));
  const pages = newest(session.pages, stored?.pages ?? []);
  if (pages.every((page, at) => page === session.pages[at])) return false;
  Object.assign(session, { pages, undo: [], redo: [] }); // undoing would erase the other tab's work
  return true;
}

/** @param {(id: number) => void} listener */
export const onSavedElsewhere = (listener) => otherTabs.addEventListener("message", (event) => listener(event.data));

/** The newest first. @returns {Promise<{id: number, name: string}[]>} */
export const recent = async () => (await answer((await shelf("work")).getAll())).reverse();

/** @param {number} id @returns {Promise<(Session & {locked: boolean}) | null>} */
export async function load(id) {
  const work = await answer((await shelf("work")).get(id));
  const file = await answer((await shelf("files")).get(id));
  if (!work || !file) return null;
  return {
    ...work,
    ...takeLastChanges(work),
    password: "",
    file: new File([file.bytes], file.name, { type: file.type }),
  };
}

/** @param {number} id */
export async function forget(id) {
  if (JSON.parse(localStorage.getItem(LAST_CHANGES) ?? "{}").id === id) localStorage.removeItem(LAST_CHANGES);
  await answer((await shelf("files")).delete(id));
  await answer((await shelf("work")).delete(id));
}
