// Brings a class's grades up to date with its files. Each file is read once, and all are graded again after a change.
import * as api from "./api.js";
import { addBlank } from "./class-files.js";
import { entryIds } from "./edits.js";
import { MAX_DEATHS, RETRY_MS, Unavailable, pause } from "./failures.js";
import { subjectOf, waitingIn } from "./layout.js";
import { askPassword, checkSize } from "./opening.js";
import * as store from "./store.js";
import { text } from "./texts.js";
import { worksheetOf } from "./worksheets.js";

export class Grader {
  /** What it is doing, in words. */
  status = "";
  #isRunning = false;
  #deaths = 0;
  #failed = ""; // the subject that could not be graded
  #searched = ""; // the one whose worksheet was looked for

  /** @param {import("./editor.js").Editor} editor @param {AbortSignal} signal */
  constructor(editor, signal) {
    this.editor = editor;
    this.session = editor.session;
    this.signal = signal;
  }

  async run() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    for (let step; !this.signal.aborted && (step = this.#next()); this.editor.touch()) {
      try {
        await step();
        this.#deaths = 0;
        if (!this.#failed) this.editor.onError("grading", "");
      } catch (error) {
        if (!this.signal.aborted) this.editor.onError("grading", /** @type {Error} */ (error).message);
        await pause(RETRY_MS);
      }
      this.status = "";
    }
    this.#isRunning = false;
  }

  #next() {
    const { layout } = this.editor;
    const [[part], subject] = [waitingIn(this.session, layout), subjectOf(layout)];
    if (part) return () => this.#read(part).catch((error) => this.#giveUp(error, part));
    if (subject === this.session.graded) return subject === this.#searched ? null : () => this.#findBlank(subject);
    if (subject === this.#failed) return null;
    return () => this.#grade(layout).catch((error) => this.#giveUp(error, subject));
  }

  /** Unless another try may work. @param {Error} error @param {Part | string} what a file, or a subject */
  #giveUp(error, what) {
    const mayWork = error instanceof Unavailable && !(api.isSite && ++this.#deaths >= MAX_DEATHS);
    if (mayWork || this.signal.aborted) throw error;
    if (typeof what !== "string") return this.#note(what, { failure: error.message });
    this.#failed = what;
    throw error;
  }

  /** @param {Part} part @param {ReadPart} read */
  #note({ id }, read) {
    this.session.parts = { ...this.session.parts, [id]: read };
  }

  /** @param {string} status */
  #tell(status) {
    this.status = status;
    this.editor.onChange();
  }

  /** A photo is kept as a PDF, which is smaller, and can be bound with the others. @param {Part} part */
  async #read(part) {
    const { session, signal } = this;
    this.#tell(text("reading", part));
    let { file } = await store.partOf(session.id, part.id);
    checkSize(file);
    if (!(await file.slice(0, 1024).text()).includes("%PDF-")) file = await api.bind([file], file.name, signal);
    const pages = await this.#pagesOf(file);
    const read = { readings: pages.map(({ reading }) => reading), notes: pages[0].notes };
    await store.putPart(session.id, part.id, file, read).catch(() => Promise.reject(new Error(text("storageFull"))));
    this.#note(part, { count: pages.length, thumbnails: pages.map(({ thumbnail }) => thumbnail) });
    if (pages[0].thumbnail) session.thumbnail ??= `data:image/jpeg;base64,${pages[0].thumbnail}`;
    return read;
  }

  /** A password is asked for until it is right. @param {File} file @returns {Promise<any[]>} */
  async #pagesOf(file) {
    const { session } = this;
    const pages = [];
    for await (const page of api.read({ file, password: session.password }, this.signal))
      if (pages.push(page) > 1) this.#tell(text("pagesRead", { count: pages.length }));
    if (!pages[0].locked) return pages;
    const password = await askPassword(Boolean(session.password));
    if (!password) throw new Error(text("needsPassword"));
    session.password = password;
    return this.#pagesOf(file);
  }

  /** An earlier release kept no readings. @param {Part} part */
  async #readingsOf(part) {
    const stored = await store.partOf(this.session.id, part.id);
    return stored.readings ? { readings: stored.readings, notes: stored.notes } : this.#read(part);
  }

  /** @param {Layout} layout */
  async #grade(layout) {
    const { session } = this;
    const [read, sheets] = [new Map(), new Map()];
    this.#failed = "";
    for (const { part, number, page } of layout.sheets) {
      if (!read.has(part)) read.set(part, await this.#readingsOf(part));
      sheets.set(page, read.get(part).readings[number - 1]);
    }
    const request = { name: layout.name, words: session.typed, sheets: Object.fromEntries(sheets) };
    const blank = await this.#blankOf(layout);
    this.#tell(text("grading"));
    const { pages, blankFault } = sheets.size ? await api.pile({ ...request, ...blank }, this.signal) : NOTHING;
    session.readings = pages.map((page, at) => this.#named(page, layout.sheets[at].id));
    Object.assign(session, { graded: subjectOf(layout), blankFault });
  }

  /** @param {Layout} layout */
  async #blankOf({ blank }) {
    if (!blank || this.session.parts?.[blank.id].failure) return {};
    const { readings, notes } = await this.#readingsOf(blank);
    const pages = readings.map((reading, at) => [at + 1, reading]);
    return { blank: Object.fromEntries(pages), blank_name: blank.name, notes: { ...notes, answers: blank.answers } };
  }

  /** Its words' ids must outlast the next grading, which may list them otherwise. @param {Page} page @param {string} id */
  #named(page, id) {
    const puzzles = page.puzzles.map((puzzle, at) => {
      const ids = entryIds(puzzle, `${id}.${at}`).map((own) => this.session.earlierIds?.[own] ?? own);
      return { ...puzzle, words: puzzle.words.map((word, place) => ({ ...word, id: ids[place] })) };
    });
    return { ...page, id, puzzles };
  }

  /** Only until the teacher has had her say. @param {string} subject */
  async #findBlank(subject) {
    const { edits, undone, start } = this.session;
    this.#searched = subject;
    if (start?.blank || [...edits, ...undone].some(({ changes }) => changes && "blank" in changes)) return;
    const worksheet = await worksheetOf(this.editor.pages.flatMap(({ puzzles }) => puzzles));
    if (!worksheet) return;
    const { id, name, names, answers } = worksheet;
    await addBlank(this.editor, (await store.partOf(id, "sheets")).file, { name, names, answers });
  }
}

/** @type {Awaited<ReturnType<typeof api.pile>>} */
const NOTHING = { pages: [] };
