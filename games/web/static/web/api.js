// This page's `Palace`, and its calls, each of which stops when the screen is left. A path must be
// written in the call for the schema to give the types of its body, query and answer.

import { isProblem, Palace } from "/static/palace-client/index.js";
import { screenSignal } from "./navigation.js";
import { setBanner, setOffline } from "./notices.js";
import { describeMove } from "./words.js";

/** @import { CallOptions } from "/static/palace-client/connection.js" */

export const palace = new Palace({ url: location.origin, storage: localStorage });

palace.on("offline", setOffline);
palace.on("refused", ({ move, problem }) =>
  setBanner(`Your move (${describeMove(problem.game, move)}) was not made. ${problem.message}`),
);

// A screen asks for the token while it draws, so it cannot wait for `palace.token()`.
export const token = {
  get: () => localStorage.getItem("palace.token"),
  /** @param {string} value */
  set: (value) => void palace.setToken(value),
  clear: () => void palace.setToken(null),
};

/** By the server's clock. It is negative for a time that is still to come.
 * @param {string} time */
export const secondsSince = (time) => (palace.now() - Date.parse(time)) / 1000;

/** @param {CallOptions} [options] */
export const onScreen = (options) => ({ signal: screenSignal(), ...options });

/** @type {Palace["call"]} */
export const call = (method, path, body, options) =>
  palace.call(method, path, body, onScreen(options));

/** @type {Palace["post"]} */
export const post = (path, body, options) => palace.post(path, body, onScreen(options));

/** @type {Palace["get"]} */
export const get = (path, query) => palace.get(path, query, onScreen());

/** @type {Palace["getAll"]} */
export const getAll = (path, query) => palace.getAll(path, query, onScreen());

/** @type {Palace["nextPage"]} */
export const nextPage = (page) => palace.nextPage(page, onScreen());

/** Whether the server says that there is no such thing, or none that this caller may see.
 * @param {unknown} error */
const isHidden = (error) => isProblem(error, "not_found", "not_authenticated");

/** For `catch`. @param {unknown} error */
export const nullIfHidden = (error) => (isHidden(error) ? null : Promise.reject(error));

/** For `catch`: throws what `explain` returns in place of such a refusal.
 * @type {(explain: () => Error) => (error: unknown) => Promise<never>} */
export const explainHidden = (explain) => (error) =>
  Promise.reject(isHidden(error) ? explain() : error);
