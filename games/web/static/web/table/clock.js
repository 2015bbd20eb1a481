// The time left for a move, and what missing it leads to.

import { ownSeat } from "/static/palace-client/index.js";
import { secondsSince } from "../api.js";
import { h, ticking } from "../dom.js";
import { must } from "../must.js";
import { nameAndDetails, panel } from "../widgets.js";
import { count, duration, levelOf, moment, nameOf } from "../words.js";

const [SHORT_SECONDS, URGENT_SECONDS] = [600, 10];

/** @param {string} time */
export const secondsTo = (time) => Math.max(0, Math.floor(-secondsSince(time)));

/** @param {Api.Game} view */
export const timeLeft = ({ deadline }) =>
  deadline && ticking(() => `${duration(secondsTo(deadline))} left to move`);

/** This timer sits beside the buttons, because on a phone the side column is out of sight.
 * @param {Api.Game} view */
export function countdown({ deadline }) {
  return ticking(() => {
    const left = deadline ? secondsTo(deadline) : Infinity;
    if (left >= SHORT_SECONDS) return null;
    return h(
      "span.countdown",
      { role: "timer", "aria-label": "Time left", "data-urgent": left <= URGENT_SECONDS },
      `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`,
    );
  });
}

/** Each person's bank and deadline, at a table whose clock is more than a time for each turn.
 * @param {Api.Game} view */
export function clocks(view) {
  const people = view.seats.filter((seat) => !levelOf(seat) && !seat.place);
  if (!(view.bank_seconds || view.pauses) || view.status === "finished") return null;
  /** @param {Api.Seat} seat */
  const row = ({ seat, bank_seconds, deadline, away_until }) =>
    h(
      "li",
      nameAndDetails(
        nameOf(view, seat),
        deadline && `To move by ${moment(deadline)}`,
        away_until && `Away until ${moment(away_until)}`,
      ),
      view.bank_seconds > 0 &&
        h("span.badge", bank_seconds ? `${duration(bank_seconds)} in the bank` : "Empty bank"),
    );
  const pauses = view.pauses ? " Time stands still in quiet hours and on holiday." : "";
  const bank = view.bank_seconds ? " The bank pays for more." : "";
  return panel(
    "Clocks",
    h("ul.rows.clocks", people.map(row)),
    h("p.detail", `Each turn has ${duration(view.turn_seconds)}.${bank}${pauses}`),
  );
}

/** It stays until the player moves, which is what resets the count.
 * @param {Api.Game} view @param {Api.Limits} limits */
export function missedTurns(view, limits) {
  const { missed_turns: missed, place, stand_in } = must(ownSeat(view));
  if (!missed || place) return null;
  if (stand_in) return "You were away, so a bot is playing for you.";
  const left = Math.max(1, limits.missed_turns - missed);
  const outcome = view.on_absence === "stand_in" ? "a bot takes over" : "you are out";
  return `You missed ${count(missed, "turn")}. Make a move, or after ${left} more ${outcome}.`;
}
