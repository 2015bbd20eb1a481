// The fields that the forms for a table and for a league share.

import { Problem } from "/static/palace-client/index.js";
import { radios, select } from "../forms.js";
import { capital, clockTerms, duration } from "../words.js";

/** @import { Option } from "../forms.js" */
/** @typedef {string | number} Clock The name of a clock, or the seconds of a turn. */

const TURN_SECONDS = [30, 120, 3600, 86400, 3 * 86400];
/** @type {Option[]} */
const LENGTHS = [
  [
    "plan",
    "A few days",
    "Plain cards are played for everyone. Wild cards and hard choices wait for you.",
  ],
  ["off", "A few weeks", "Everyone decides every move."],
];

/** @param {Clock} clock @param {Api.Meta} meta */
const named = (clock, meta) => meta.clocks.find((it) => it.name === clock);

/** @param {Clock} clock @param {Api.Meta} meta */
export const isSlow = (clock, meta) =>
  (named(clock, meta)?.turn_seconds ?? Number(clock)) >= meta.limits.slow_turn_seconds;

/** @param {Clock} clock @param {Api.Meta} meta */
export function clockSelect(clock, meta) {
  const clocks = [...meta.clocks.map((it) => it.name), ...TURN_SECONDS];
  const chosen = named(clock, meta);
  return select(
    "Time to move",
    "clock",
    clocks.map((it) => [it, typeof it === "string" ? capital(it) : `${duration(it)} a turn`]),
    { hint: chosen && `${clockTerms(chosen)}.` },
  );
}

/** As the API takes it. @param {Clock} clock */
export const clockFields = (clock) => ({
  clock: typeof clock === "string" ? clock : null,
  turn_seconds: typeof clock === "number" ? clock : null,
});

/** @param {string} label */
export const lengthRadios = (label) => radios(label, "starting_autopilot", LENGTHS);

/** The API calls a table's or a league's name `name`, which in these forms is the player's.
 * @type {(field: string) => (error: unknown) => never} */
export const blameName = (field) => (error) => {
  if (!(error instanceof Problem)) throw error;
  for (const fault of error.errors) if (fault.field === "name") fault.field = field;
  throw error;
};
