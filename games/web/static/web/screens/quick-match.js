// A rated game against whoever else is waiting.

import { isProblem } from "/static/palace-client/index.js";
import { nameField, signIn } from "../account.js";
import { get, nullIfHidden, post } from "../api.js";
import { h } from "../dom.js";
import { form, radios, select, submitButton } from "../forms.js";
import { must } from "../must.js";
import { go, pause } from "../navigation.js";
import { ruleSetOptions } from "../rule-sets.js";
import { repeat } from "../repeat.js";
import { capital, clockTerms, duration } from "../words.js";

const [RENEW_SECONDS, REFRESH_SECONDS] = [60, 10];

export const SEAT_LAPSED =
  "Your seat in quick match lapsed while you were away, or you left it. You can look for another.";

/** @param {{turn_seconds: number}} table @param {Api.Limits} limits */
const lapses = (table, limits) => table.turn_seconds < limits.slow_turn_seconds;

/** @param {{turn_seconds: number}} table @param {Api.Limits} limits */
export const whenSeatLapses = (table, limits) =>
  lapses(table, limits)
    ? `Keep the table open while you wait: your seat lapses ${duration(limits.quick_seat_seconds)} after you leave its page.`
    : `You need not wait here: your seat is kept for up to ${duration(limits.lobby_seconds)}.`;

/** Returns a function that draws the form, and keeps its count of who is waiting fresh.
 * @param {import("./new-game.js").Values} values @param {Api.RuleSet[]} sets
 * @param {Api.User | null} user @param {Api.Meta} meta */
export function quickMatch(values, sets, user, { clocks, limits }) {
  values.quick_rules ??= sets[0].name;
  values.quick_clock ??= clocks[0].name;
  /** @type {Api.Game[]} */
  let own = [];
  repeat(REFRESH_SECONDS, async () => {
    [{ clocks }, own] = await Promise.all([get("/meta"), user ? ownQuickTables() : []]);
  });

  /** The server's count includes the player. @param {Api.NamedClock} clock */
  function whoWaits(clock) {
    const you = own.some((it) => it.rule_set === values.quick_rules && sameClock(it, clock));
    const others = Math.max(clock.waiting_for_two[must(values.quick_rules)] - +you, 0);
    return you ? (others ? `you and ${others} more` : "only you") : others || "nobody";
  }

  async function submit() {
    const { name, quick_rules: rule_set, quick_clock: clock } = values;
    await signIn(user, name);
    const table = await post("/games/quick", { rule_set, clock });
    go(`/game/${table.id}`);
  }

  /** @type {(clock: Api.NamedClock) => import("../forms.js").Option} */
  const option = (clock) => [
    clock.name,
    capital(clock.name),
    `${clockTerms(clock)} · ${whoWaits(clock)} waiting`,
  ];
  return () =>
    form(
      { class: "panel", "aria-label": "Quick match", values, submit },
      h("h2", "Quick match"),
      h("p", "A rated game for two, against a stranger."),
      !user && nameField("Play as"),
      select("Game", "quick_rules", ruleSetOptions(sets)),
      radios("Clock", "quick_clock", clocks.map(option), {
        hint: whenSeatLapses(must(clocks.find((it) => it.name === values.quick_clock)), limits),
      }),
      submitButton("Find an opponent"),
    );
}

/** @param {Api.Game} table @param {Api.NamedClock} clock */
const sameClock = (table, clock) =>
  table.turn_seconds === clock.turn_seconds &&
  table.bank_seconds === clock.bank_seconds &&
  table.pauses === clock.pauses;

/** The quick tables for two at which the player waits. */
async function ownQuickTables() {
  const { results } = await get("/games", { status: "lobby" });
  const likely = results.filter((it) => it.rated && it.seats.length === 2);
  const views = await Promise.all(likely.map(({ id }) => viewIfOpen(id)));
  return views.flatMap((view) => (view?.quick ? view : []));
}

/** @param {string} id */
const viewIfOpen = (id) => get(`/games/${id}`).catch(nullIfHidden);

/** With a short clock, a seat from quick match lapses unless it is asked for again.
 * @param {LiveGame} live @param {Api.Limits} limits */
export async function holdQuickSeat(live, limits) {
  const { id, status, quick, rule_set, seats, turn_seconds, bank_seconds, pauses } = live.view;
  if (status !== "lobby" || !quick || !lapses(live.view, limits)) return;
  const wanted = { rule_set, players: seats.length, turn_seconds, bank_seconds, pauses };
  for (;;) {
    // Asking again would queue the player anew if their game was dealt while they were offline.
    // So it looks first, and does not repeat a request that fails.
    const now = await viewIfOpen(id);
    if (now) live.receive(now);
    if (now?.status !== "lobby" || now.you == null) return;
    const view = await post("/games/quick", wanted, { once: true }).catch((error) =>
      isProblem(error) && error.status < 500 ? Promise.reject(error) : null,
    );
    if (view && view.id !== id) return go(`/game/${view.id}`, { replace: true });
    await pause(view ? RENEW_SECONDS : REFRESH_SECONDS);
  }
}
