// How a game ended, and which endings this browser has shown.

import { ownSeat } from "/static/palace-client/index.js";
import { h } from "../dom.js";
import { must } from "../must.js";
import { inBrowser } from "../storage.js";
import { nameAndDetails, panel } from "../widgets.js";
import { labelled, ordinal } from "../words.js";

const MOST_REMEMBERED = 500;
const TOO_EASY =
  "No rating changed: at a table that a player opens, beating only those far below you counts for nothing.";
const TOO_CLOSE_TO_SHOW = "This result was so expected that no rating moved by a whole point.";
/** @type {Words} */
const OUT_BY = { resigned: "resigned", timeout: "ran out of time" };

/** @param {Api.Seat} seat */
const outBy = (seat) => OUT_BY[seat.out_by ?? ""];

export const seenEndings = () => inBrowser.get("seen") ?? [];

/** @param {string} id */
export function markSeen(id) {
  inBrowser.set("seen", [...new Set([id, ...seenEndings()])].slice(0, MOST_REMEMBERED));
}

/** @param {Api.Game} view */
export const replayLink = (view) => h("a.button", { href: `/replay/${view.id}` }, "Replay");

/** Why the player has their place, unless the cards on the table say so.
 * @param {Api.Game} view @param {Api.Limits} limits */
export function whyOut(view, limits) {
  const { out_by } = must(ownSeat(view));
  if (view.last_move?.source === "staff") return "The staff ended this game, so it does not count.";
  if (view.abandoned) return "Everybody ran out of time, so this game does not count.";
  if (out_by === "timeout")
    return `You missed ${limits.missed_turns} turns since your own last move.`;
  if (out_by === "resigned") return "You resigned.";
  if (out_by === "cards") return null;
  if (view.end === "stalemate") return "The game was going nowhere, so it ended in a stalemate.";
  const last = view.last_move && view.seats[view.last_move.seat];
  return last && outBy(last) ? `${labelled(last)} ${outBy(last)}.` : null;
}

/** @param {Api.Game} view */
export function results(view) {
  const ranked = view.seats.toSorted((a, b) => must(a.place) - must(b.place));
  const rows = ranked.map((seat) =>
    h(
      "li",
      h("span.place", { "data-lost": seat.place === view.seats.length }, ordinal(must(seat.place))),
      nameAndDetails(labelled(seat), outBy(seat)),
      seat.rating_after != null && h("span.detail", `${seat.rating_before} → ${seat.rating_after}`),
    ),
  );
  const unmoved = ranked.every(
    (it) => it.rating_after != null && it.rating_after === it.rating_before,
  );
  const whyVoid = view.abandoned ? "It was abandoned" : "It ended before it was really played";
  return panel(
    view.end === "stalemate" ? "Stalemate" : "Result",
    h("ol.rows", rows),
    view.void && h("p.detail", `${whyVoid}, so it does not count.`),
    unmoved && h("p.detail", view.quick ? TOO_CLOSE_TO_SHOW : TOO_EASY),
  );
}
