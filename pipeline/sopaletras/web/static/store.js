// Recent puzzles, kept in the browser. The file is written once, and the rest at every change.
const MAX_RECENT = 6;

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

/** @param {Session} session */
export async function add(session) {
  const { name, type } = session.file;
  const bytes = await session.file.arrayBuffer(); // some browsers will not store a File
  await answer((await shelf("files")).put({ name, type, bytes }, session.id));
  await save(session);
  for (const { id } of (await recent()).slice(MAX_RECENT)) await forget(id);
}

/** A PDF's password is never stored. @param {Session} session */
export async function save({ file, password, ...work }) {
  await answer((await shelf("work")).put({ ...work, name: file.name, locked: Boolean(password) }, work.id));
}

/** The newest first. @returns {Promise<{id: number, name: string}[]>} */
export const recent = async () => (await answer((await shelf("work")).getAll())).reverse();

/** @param {number} id @returns {Promise<(Session & {locked: boolean}) | null>} */
export async function load(id) {
  const [work, file] = [await answer((await shelf("work")).get(id)), await answer((await shelf("files")).get(id))];
  return work && file ? { ...work, password: "", file: new File([file.bytes], file.name, { type: file.type }) } : null;
}

/** @param {number} id */
export async function forget(id) {
  await answer((await shelf("files")).delete(id));
  await answer((await shelf("work")).delete(id));
}
