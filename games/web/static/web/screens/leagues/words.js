import { count, terms } from "../../words.js";

/** @param {Api.LeagueInvite} league */
export function progress({ status, round, rounds }) {
  /** @type {Words} */
  const words = { open: "Not started", finished: "Finished", cancelled: "Cancelled" };
  return words[status] ?? `Round ${round} of ${rounds}`;
}

/** @param {Api.LeagueInvite} league */
export const leagueTerms = (league) =>
  `${count(league.rounds, "round")} at tables of up to ${league.table_size}. ${terms(league)}.`;

/** @param {Api.LeagueInvite} league */
export const hasEnded = ({ status }) => status === "finished" || status === "cancelled";
