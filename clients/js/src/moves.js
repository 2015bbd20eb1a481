// What can be said of a card or a move without knowing any rule.

import { ownSeat } from "./seats.js";

/** @import * as Api from "../types/api.js" */

/** One of `23456789TJQKA`, or `X` for a joker.
 * @param {string} card */
export const rankOf = (card) => card[0];

/** One of `CDHS`, or a joker's colour, `R` or `B`.
 * @param {string} card */
export const suitOf = (card) => card[1];

/** Such a move stops being legal as soon as anyone else moves.
 * @param {Api.Move} move */
export const isOutOfTurn = (move) => ["match", "cut_in"].includes(move.type);

/** @param {Api.Move} move */
const essence = (move) =>
  Object.entries(move)
    .filter(([name, value]) => name !== "version" && value != null)
    .map(([name, value]) => `${name}=${Array.isArray(value) ? value.map(rankOf).sort() : value}`)
    .sort()
    .join(" ");

/** Suits never matter, so two moves are the same if their ranks are. Versions are ignored.
 * @param {Api.Move} one @param {Api.Move} other */
export const sameMove = (one, other) => essence(one) === essence(other);

/** Whether this view is from after the move, or from too late for it.
 * @param {Api.Move} move @param {Api.Game} view */
export function isSettled(move, view) {
  if (move.type === "resign") return ownSeat(view)?.place != null;
  if (move.type === "ready") return !view.legal_moves.some((it) => it.type === "ready");
  return view.version > (move.version ?? Infinity);
}
