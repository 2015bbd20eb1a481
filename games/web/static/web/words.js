// The library's words, and those that only this page needs.

import { capital, duration } from "/static/palace-client/words.js";

export * from "/static/palace-client/words.js";

/** A code such as "cut_in" as "Cut in". @param {string} code */
export const inWords = (code) => capital(code.replaceAll("_", " "));

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** A time in the reader's own zone and language, such as "Sun 3 Jan, 12:00".
 * @param {string} time */
export function moment(time) {
  /** @type {Intl.DateTimeFormatOptions} */
  const day = { weekday: "short", day: "numeric", month: "short" };
  return new Date(time).toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
}

/** @param {string} time */
export const day = (time) => new Date(time).toLocaleDateString([], { dateStyle: "medium" });

/** @param {{turn_seconds: number, bank_seconds: number, pauses: boolean}} clock */
export function clockTerms({ turn_seconds, bank_seconds, pauses }) {
  const bank = bank_seconds ? ` and ${duration(bank_seconds)} in the bank` : "";
  return `${duration(turn_seconds)} a turn${bank}${pauses ? ", paused on holiday" : ""}`;
}

export const NO_SEAT =
  "No seat is open to you: they are kept for invited people, or the host has removed you.";

export const NO_RATING = "You get one by finishing a rated game, such as a quick match.";

export const PRACTICE = "Practice: the host may know every card";

/** @param {(Api.Game | Api.Invite | Api.LeagueInvite) & {practice?: boolean}} table */
export function terms(table) {
  const kind = table.rated ? ", rated" : table.practice ? `. ${PRACTICE}` : "";
  return `${capital(table.rule_set)} rules, ${clockTerms(table)}${kind}`;
}

/** @type {Words} */
const HOW_PLAYED = {
  off: "Everyone decides every move.",
  forced: "Moves with no choice are made for everyone.",
  plan: "A short game: plain cards are played for everyone, and you decide the rest.",
};

/** @param {{starting_autopilot: string}} table */
export const howPlayed = (table) => HOW_PLAYED[table.starting_autopilot];

/** The level of a bot that the server moves for. A bot account has none, and is waited for.
 * @param {{bot: string | null}} seat */
export const levelOf = ({ bot }) => (bot === "external" ? null : bot);
