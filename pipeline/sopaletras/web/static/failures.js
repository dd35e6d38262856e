// How a request can fail.

/** The engine could not be reached, or it broke down, so the same request may work later. */
export class Unavailable extends Error {}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
