// What a class is made of, by its log of edits: its files and their sheets, its blank, its name and its pupils.

/** @param {Pick<Kept, "edits" | "parts" | "start">} work @returns {Layout} */
export function layoutOf({ edits, parts = {}, start }) {
  const layout = { name: "", roster: [], ...start };
  const files = [...(start?.files ?? [])];
  const removed = new Set();
  for (const edit of edits) {
    const after = files.findIndex(({ id }) => id === edit.after);
    if (edit.kind === "addFile") files.splice(after + 1 || files.length, 0, edit.part);
    if (edit.kind === "addFile" || edit.kind === "removeSheet") removed.add(edit.removes);
    if (edit.kind === "class") Object.assign(layout, edit.changes);
  }
  const kept = files.filter(({ id }) => !removed.has(id));
  const unread = kept.filter(({ id }) => !parts[id]?.count);
  return { ...layout, unread, sheets: sheetsIn(kept, parts, removed) };
}

/** A sheet's `page` is its place in one PDF of the files that still count. @param {Part[]} files @param {Record<string, ReadPart>} parts @param {Set<string>} removed */
function sheetsIn(files, parts, removed) {
  let before = 0;
  return files.flatMap((part) => {
    const numbers = Array.from({ length: parts[part.id]?.count ?? 0 }, (_, at) => at + 1);
    const all = numbers.map((number) => ({ id: part.id + number, part, number, page: before + number }));
    const sheets = all.filter(({ id }) => !removed.has(id));
    if (sheets.length) before += all.length;
    return sheets;
  });
}

/** What the class's pages were, or should be, graded from. @param {Layout} layout */
export const subjectOf = ({ sheets, blank }) => JSON.stringify([sheets.map(({ id }) => id), blank?.id]);

/** The files that are still to be read. @param {Kept} work @param {Layout} layout */
export const waitingIn = ({ parts }, { unread, blank }) =>
  [...unread, ...(blank ? [blank] : [])].filter(({ id }) => !parts?.[id]);
