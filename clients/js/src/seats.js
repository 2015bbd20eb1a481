// What a view says of its seats.

/** @import * as Api from "../types/api.js" */

/** Undefined for an onlooker.
 * @template Seat @param {{you: number | null, seats: Seat[]}} view */
export const ownSeat = ({ you, seats }) => (you == null ? undefined : seats[you]);

/** The other seats, clockwise from this one.
 * @param {Api.Game} view @param {number} seat */
export const seatsAfter = ({ seats }, seat) => [...seats.slice(seat + 1), ...seats.slice(0, seat)];

/** Whether the game is waiting for this seat to move.
 * @param {Api.Game} view @param {Api.Seat} seat */
export const isAwaited = (view, seat) =>
  view.status === "setup" ? !seat.ready && !seat.place : view.turn === seat.seat;
