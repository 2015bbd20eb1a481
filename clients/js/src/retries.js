// When to try again. All times are in seconds.

import { Problem } from "./problem.js";

// A first attempt is given up quickly, as a turn may be short. Each later one gets twice as long.
const FIRST_PATIENCE = 4;
export const MOST_PATIENCE = 30;
const LONGEST_BACK_OFF = 5;
// If the server asks for a longer wait, its error is thrown instead.
const LONGEST_WAIT = 30;
const TRIES_OF_A_500 = 3;

/** How long to wait for an answer.
 * @param {number} timeouts */
export const patience = (timeouts) => Math.min(FIRST_PATIENCE * 2 ** timeouts, MOST_PATIENCE);

/** How long to wait before the next attempt.
 * @param {number} failures @param {unknown} [error] */
export function backOff(failures, error) {
  const own = Math.min(2 ** failures / 2, LONGEST_BACK_OFF) * (0.5 + Math.random() / 2);
  return Math.max(own, error instanceof Problem ? error.retryAfter : 0);
}

/** @param {unknown} error */
export const mayPass = (error) =>
  !(error instanceof Problem) || error.status >= 500 || [408, 429].includes(error.status);

/** Whether someone who waits for a call had better be told of this error.
 * @param {unknown} error @param {number} serverErrors The 500s so far, this one included. */
export const willLast = (error, serverErrors) =>
  !mayPass(error) ||
  serverErrors >= TRIES_OF_A_500 ||
  (error instanceof Problem && error.retryAfter > LONGEST_WAIT);
