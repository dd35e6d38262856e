// The page's requests. The same Python answers them on a server and on this device.
import * as device from "./device.js";
import * as server from "./server.js";

/** Only the static site has a manifest. */
export const isSite = Boolean(document.querySelector("link[rel=manifest]"));
const { ask } = isSite ? device : server;

/** @param {string} route @param {Asking["fields"]} fields @param {Asking["files"]} files @param {AbortSignal} [signal] */
async function one(route, fields, files = {}, signal) {
  let answer;
  for await (answer of ask({ route, fields, files, signal }));
  return answer;
}

/**
 * Each page as soon as it is read.
 * @param {Session} session @param {{pages?: string, region?: string}} part @param {Pick<Asking, "signal" | "onRead">} more
 * @returns {AsyncGenerator<Page>}
 */
export function solve({ file, blank, password, typed, isGrading }, part, more = {}) {
  const route = isGrading && !part.region ? "grade" : "solve";
  const files = { file: [file], ...(blank && route === "grade" ? { blank: [blank] } : {}) };
  return ask({ route, fields: { words: typed, marks: true, password, ...part }, files, ...more });
}

/** @param {object} request @returns {Promise<Puzzle>} */
export const place = (request) => one("place", request);

/** @param {Session} session @param {number} page @returns {Promise<Blob>} */
export const preview = ({ file, password }, page) => one("preview", { page, password }, { file: [file] });

/** @param {Session} session @param {Page} page @returns {Promise<Flat>} */
export const flat = ({ file, password }, page) => one("flat", { records: [page], password }, { file: [file] });

/** A grid's words, from a picture of its list. @param {File} file @param {Puzzle} puzzle @param {AbortSignal} [signal] @returns {Promise<{words: string[], warnings: string[]}>} */
export const list = (file, { grid, tokens, doubts }, signal) =>
  one("list", { puzzle: JSON.stringify({ grid, tokens, doubts }) }, { file: [file] }, signal);

/** @param {Session} session @param {object} fields @returns {Promise<Blob>} */
export const draw = ({ file, password }, fields) =>
  one("draw", { upright: true, password, ...fields }, { file: [file] });

/** @param {"key" | "check" | "scores" | "workbook"} route @param {object[]} records @returns {Promise<Blob>} */
export const report = (route, records) => one(route, { records });

/** @param {object} request @returns {Promise<Blob>} */
export const make = (request) => one("make", request);

/** @param {File} file @param {string} name_columns such as "2,3" @returns {Promise<string[]>} */
export const names = (file, name_columns) => one("names", { name_columns }, { file: [file] });

/** The first cells of each. @param {File} file @returns {Promise<string[]>} */
export const columns = (file) => one("columns", {}, { file: [file] });

/** @param {File[]} files @param {string} name @param {AbortSignal} signal */
export const bind = async (files, name, signal) =>
  new File([await one("bind", {}, { file: files }, signal)], name, { type: "application/pdf" });
