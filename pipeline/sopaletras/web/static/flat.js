// A page as the engine flattens it: another picture, on which its cells and frames lie elsewhere.
import * as api from "./api.js";
import { $ } from "./dom.js";
import { sourceOf } from "./store.js";

/** Flat is a habit of the user's, and no part of any puzzle. */
export const isFlat = () => $("flat").getAttribute("aria-pressed") === "true";

/** @param {boolean} isOn */
export function setFlat(isOn) {
  $("flat").setAttribute("aria-pressed", isOn);
  localStorage.setItem("flat", String(isOn));
}

/** @param {Page} page */
export const canFlatten = (page) => Boolean(page.unit && page.puzzles.length);

export class Flattener {
  #subject = "";
  /** @type {Flat | null} */
  #flat = null;

  /** @param {Session} session @param {() => void} onReady @param {(message: string) => void} onError */
  constructor(session, onReady, onError) {
    this.session = session;
    this.onReady = onReady;
    this.onError = onError;
  }

  /** The page to show: itself, until its flat picture has come. @param {Page} page @returns {Page} */
  shown(page) {
    const subject = isFlat() && canFlatten(page) ? `${page.id} ${page.puzzles.map(({ origin }) => origin)}` : "";
    if (subject !== this.#subject) this.#fetch(page, subject);
    if (!this.#flat) return page;
    const { centres, ...flat } = this.#flat;
    const bySheet = [...page.puzzles].sort((a, b) => (a.sheet ?? 1) - (b.sheet ?? 1));
    const puzzles = page.puzzles.map((own) => ({ ...own, centres: centres[bySheet.indexOf(own)] }));
    const frames = page.frames.map((own, at) => ({ ...own, shownAt: flat.frames[at]?.box }));
    return { ...page, ...flat, puzzles, frames };
  }

  /** @param {Page} page @param {string} subject */
  async #fetch(page, subject) {
    [this.#subject, this.#flat] = [subject, null];
    if (!subject) return;
    try {
      const flat = await api.flat(await sourceOf(this.session, page), { ...page, page: page.number });
      if (subject === this.#subject) this.#flat = flat;
    } catch (error) {
      setFlat(false);
      this.onError(/** @type {Error} */ (error).message);
    }
    this.onReady();
  }
}
