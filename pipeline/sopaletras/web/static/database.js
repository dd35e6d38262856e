// The browser's database: "files" holds each file's bytes, and "work" all that was read of it and done to it.

/** @type {Promise<IDBDatabase> | null} */
let database = null;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const opening = indexedDB.open("sopaletras", 1);
  opening.onupgradeneeded = () => ["files", "work"].forEach((each) => opening.result.createObjectStore(each));
  return answer(opening);
}

/** Safari closes the database of a tab that is out of sight, so it is opened again once. @param {"files" | "work"} name */
async function transactionOn(name) {
  try {
    return (await (database ??= open())).transaction(name, "readwrite");
  } catch {
    return (await (database = open())).transaction(name, "readwrite");
  }
}

/** One transaction, which has been written when this returns. @template T @param {"files" | "work"} name @param {(shelf: IDBObjectStore) => Promise<T>} use */
export async function using(name, use) {
  const transaction = await transactionOn(name);
  const written = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([use(transaction.objectStore(name)), written]);
  return result;
}
