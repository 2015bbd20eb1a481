// The rematch, as the result screen offers it.

import { Problem } from "/static/palace-client/index.js";
import { get, post } from "../api.js";
import { must } from "../must.js";
import { go } from "../navigation.js";
import { repeat } from "../repeat.js";
import { primary } from "../widgets.js";
import { hostOf, levelOf } from "../words.js";

const POLL_SECONDS = 3;

export class Rematch {
  /** @type {Api.Rematch | null} */
  table = null;
  watching = false;

  /** A finished game has no stream, so this asks.
   * @param {Api.Game} view */
  watch({ id }) {
    if (!this.watching) repeat(POLL_SECONDS, () => this.load(id));
    this.watching = true;
  }

  /** @param {string} id */
  async load(id) {
    this.table = await get(`/games/${id}/rematch`);
  }

  get state() {
    const { table } = this;
    if (!table) return "none";
    if (table.status === "cancelled") return "cancelled";
    if (table.seated) return "seated";
    if (table.open_seats) return "open";
    return table.status === "lobby" ? "full" : "missed";
  }

  get news() {
    /** @type {Words} */
    const news = {
      open: `${hostOf(this.table) ?? "Someone"} wants a rematch.`,
      cancelled: "The rematch was cancelled.",
      full: "The rematch has no seat for you.",
      missed: "The rematch began without you.",
    };
    return news[this.state];
  }

  /** @param {Api.Game} view */
  button(view) {
    /** @param {{id: string}} table */
    const enter = (table) => go(`/game/${table.id}`);
    const sit = async () => {
      try {
        enter(await post(`/games/${view.id}/rematch`));
      } catch (error) {
        if (error instanceof Problem) await this.load(view.id);
        throw error;
      }
    };
    switch (this.state) {
      case "seated":
        return primary("Go to the rematch", () => enter(must(this.table)));
      case "open":
        return primary("Join the rematch", sit);
      case "full":
      case "missed":
        return primary("Open a new table", () => post("/games", sameTable(view)).then(enter));
      default:
        return primary("Rematch", sit);
    }
  }
}

/** @param {Api.Game} view */
function sameTable({ rule_set, rules, seats, rated, turn_seconds, pace_seconds, ...view }) {
  return {
    ...{ rule_set, rated, turn_seconds, pace_seconds, public: view.public },
    ...{ bank_seconds: view.bank_seconds, pauses: view.pauses, on_absence: view.on_absence },
    starting_autopilot: view.starting_autopilot,
    rules: rated ? null : rules,
    players: seats.length,
    bots: seats.flatMap((seat) => levelOf(seat) ?? []),
  };
}
