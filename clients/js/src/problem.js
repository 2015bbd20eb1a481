// The API's refusals, in words for players. A code that is not here keeps the server's `detail`.

import { count, duration } from "./words.js";

/** @import * as Api from "../types/api.js" */

/** @type {Record<string, ((wait: number) => string) | undefined>} */
const REFUSALS = {
  not_authenticated: () => "This device is not signed in.",
  not_your_turn: () => "It is not your turn.",
  not_started: () => "The game has not started.",
  stale_version: () => "The game had moved on.",
  table_full: () => "There is no seat left for you at this table.",
  already_started: () => "The game has started already.",
  username_taken: () => "Someone else has that username.",
  too_large: () => "That is too large to send.",
  server_error: () => "Something went wrong on the server. Try again later.",
  unavailable: () => "The server is down for now. Try again later.",
  rate_limited: (wait) => `That is too many for now. Try again in ${duration(wait)}.`,
};

/** @type {Record<string, ((params: Api.FieldError["params"]) => string) | undefined>} */
const FIELD_ERRORS = {
  required: () => "Fill this in.",
  null: () => "Fill this in.",
  blank: () => "Type something that can be seen.",
  invalid_choice: () => "Choose one from the list.",
  max_length: ({ max_length }) =>
    `That is too long: use at most ${count(max_length, "character")}.`,
  min_length: ({ min_length }) =>
    `That is too short: use at least ${count(min_length, "character")}.`,
  max_value: ({ max_value }) => `The most is ${max_value}.`,
  min_value: ({ min_value }) => `The least is ${min_value}.`,
  unprintable: () => "This holds a hidden character. Type it again instead of pasting it.",
  invalid_characters: () => "Use only the letters a to z, digits and _ . @ + -",
  in_the_past: () => "Choose a later day.",
  beyond_allowance: ({ seconds_over }) =>
    `That is ${count(Math.ceil(seconds_over / 86400), "day")} more than you have left.`,
  rude: () => "That word is not allowed here.",
  reserved: () => "That looks like the name of a member of staff, or of a bot.",
};

/** `field` is the `pointer` as a path, such as "rules/decks".
 * @typedef {Partial<Api.FieldError> & {field: string, message: string}} Fault */

/** The library's own codes are `move_pending`, and `unreadable` for an error that is not the API's.
 * @typedef {Api.ProblemCode | "move_pending" | "unreadable"} Code */

/** A refusal. `message` is for the player, and `body` is all that the server said.
 * @typedef {Error & {status: number, detail: string, errors: Fault[], retryAfter: number,
 *   body: Partial<Api.Problem>} & (
 *   | {code: "stale_version", game: Api.Game}
 *   | {code: Exclude<Code, "stale_version">, game?: Api.Game})} Problem */

class Refusal extends Error {
  name = "Problem";

  /** @param {Partial<Api.Problem>} body */
  constructor(body, retryAfter = 0) {
    super();
    const { status = 0, code = "unreadable", errors = [], game } = body;
    const detail = body.detail ?? "The server gave an answer that cannot be read. Try again later.";
    const faults = errors.map((error) => ({
      ...error,
      field: error.pointer.slice(1),
      message: FIELD_ERRORS[error.code]?.(error.params) ?? error.detail,
    }));
    const ofFields = faults.map((fault) => fault.message).join(" ");
    this.message = ofFields || (REFUSALS[code]?.(retryAfter) ?? detail);
    Object.assign(this, { status, code, detail, errors: faults, game, retryAfter, body });
  }
}

/** @typedef {{new (body: Partial<Api.Problem>, retryAfter?: number): Problem,
 *   [Symbol.hasInstance](error: unknown): error is Problem}} ProblemClass */

// A class cannot be a union, so this is the class under a type that narrows by `code`.
export const Problem = /** @type {ProblemClass} */ (/** @type {unknown} */ (Refusal));

/** Whether this is a refusal: any, or one with one of these codes.
 * @template {Code} [C=Code] @param {unknown} error @param {C[]} codes
 * @returns {error is Problem & {code: C}} */
export const isProblem = (error, ...codes) =>
  error instanceof Problem && (!codes.length || codes.some((code) => code === error.code));
