// How a request can fail.

/** The engine could not be reached, or it broke down, so the same request may work later. */
export class Unavailable extends Error {}

export const RETRY_MS = 1500;
export const MAX_DEATHS = 2; // of the site's engine, over one file: the page that kills it will do so again

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
