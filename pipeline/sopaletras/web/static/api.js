// The page's requests. The same Python answers them on a server and on this device.
import * as device from "./device.js";
import * as server from "./server.js";

/** Only the static site has a manifest. */
export const isSite = Boolean(document.querySelector("link[rel=manifest]"));
const { ask } = isSite ? device : server;

/** @param {string} route @param {Asking["fields"]} fields @param {Asking["files"]} files @param {AbortSignal} [signal] */
async function one(route, fields, files = [], signal) {
  let answer;
  for await (answer of ask({ route, fields, files, signal }));
  return answer;
}

/** Each page as soon as it is read. @param {Source} source @param {object} fields @param {AbortSignal} [signal] @returns {AsyncGenerator<Page>} */
export const solve = ({ file, password }, fields, signal) =>
  ask({ route: "solve", fields: { marks: true, password, ...fields }, files: [file], signal });

/** Each page of a class's file, as `pile` takes it. @param {Source} source @param {AbortSignal} signal */
export const read = ({ file, password }, signal) => ask({ route: "read", fields: { password }, files: [file], signal });

/** @param {object} request @param {AbortSignal} signal @returns {Promise<{pages: Page[], blankFault?: string}>} */
export const pile = (request, signal) => one("pile", request, [], signal);

/** @param {object} request @returns {Promise<Puzzle>} */
export const place = (request) => one("place", request);

/** @param {Source} source @param {number} page @returns {Promise<Blob>} */
export const preview = ({ file, password }, page) => one("preview", { page, password }, [file]);

/** @param {Source} source @param {Page} page @returns {Promise<Flat>} */
export const flat = ({ file, password }, page) => one("flat", { records: [page], password }, [file]);

/** A grid's words, from a picture of its list. @param {File} file @param {Puzzle} puzzle @param {AbortSignal} [signal] @returns {Promise<{words: string[], warnings: string[]}>} */
export const list = (file, { grid, tokens, doubts }, signal) =>
  one("list", { puzzle: JSON.stringify({ grid, tokens, doubts }) }, [file], signal);

/** @param {Source} source @param {object} fields @returns {Promise<Blob>} */
export const draw = ({ file, password }, fields) => one("draw", { upright: true, password, ...fields }, [file]);

/** @param {"key" | "check" | "scores" | "workbook"} route @param {object[]} records @returns {Promise<Blob>} */
export const report = (route, records) => one(route, { records });

/** The sheets and their key in Base64, and what is known of them. @param {object} request */
export const make = (request) => one("make", { ...request, part: "all" });

/** @param {File} file @param {string} name_columns such as "2,3" @returns {Promise<string[]>} */
export const names = (file, name_columns) => one("names", { name_columns }, [file]);

/** The first cells of each. @param {File} file @returns {Promise<string[]>} */
export const columns = (file) => one("columns", {}, [file]);

/** @param {File[]} files @param {string} name @param {AbortSignal} [signal] */
export const bind = async (files, name, signal) =>
  new File([await one("bind", {}, files, signal)], name, { type: "application/pdf" });
