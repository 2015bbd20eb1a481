// One game. Its views come in answers, refusals and its stream, in any order.

import { tell } from "./events.js";
import { isSettled, sameMove } from "./moves.js";
import { Problem } from "./problem.js";
import { follow } from "./stream.js";
import { Subscribers } from "./subscribers.js";

/** @import * as Api from "../types/api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Delivery, Outbox } from "./outbox.js" */
/** @typedef {{listener: (view: Api.Game) => unknown, refused?: (error: Error) => unknown,
 *   last: Api.Game}} Subscriber */

export class Game {
  #view;
  /** @type {Subscribers<Subscriber>} */
  #subscribers = new Subscribers(() => this.#follow());
  #connection;
  #outbox;

  /** Get one from a `Palace`.
   * @param {Connection} connection @param {Outbox} outbox @param {Api.Game} view */
  constructor(connection, outbox, view) {
    this.#connection = connection;
    this.#outbox = outbox;
    this.#view = view;
    this.id = view.id;
    const resumed = outbox.underWay(view.id);
    if (resumed) this.#answerTo(resumed).catch(() => {}); // The event `refused` tells of it.
  }

  /** The newest view. It follows other people's moves only while there is a subscriber. */
  get view() {
    return this.#view;
  }

  /** The player's move, until a view shows it or it is refused. */
  get pending() {
    const move = this.#outbox.underWay(this.id)?.move;
    return move && !isSettled(move, this.#view) ? move : null;
  }

  /** Calls `listener` with the current view, and then with each version once, in order. A change
   * that is no move, such as a join, comes with the same version. Returns a function that stops it.
   * @param {Subscriber["listener"]} listener
   * @param {Subscriber["refused"]} [refused] Called if the player may no longer see the game. */
  subscribe(listener, refused) {
    const stop = this.#subscribers.add({ listener, refused, last: this.#view });
    tell(listener, this.#view);
    return stop;
  }

  /** Stores the move, and sends it until it is answered. Rejects with a `Problem` if it is refused.
   * @param {Api.Move} move One of `legal_moves`, or `{type: "resign"}`.
   * @returns {Promise<Api.Game>} */
  play(move) {
    const result = this.#play(move);
    // A move that `close` interrupts stays stored, so its rejection is not reported as uncaught.
    const { signal } = this.#connection;
    const reported = result.catch((error) => {
      if (signal.aborted) reported.catch(() => {});
      throw error;
    });
    return reported;
  }

  /** Takes a view that another call answered with, such as starting the game or setting a plan.
   * @param {Api.Game} view */
  receive(view) {
    if (view.id !== this.id) throw new TypeError("That view is of another game.");
    this.#take(view, { streamed: false });
  }

  /** @param {Api.Move} move */
  async #play(move) {
    if (typeof move?.type !== "string") {
      throw new Problem({ code: "invalid", detail: "Play one of the view's `legal_moves`." });
    }
    const waiting = this.pending && this.#outbox.underWay(this.id);
    if (waiting && !isRepeat(waiting.move, move)) {
      throw new Problem({ code: "move_pending", detail: "Your last move is still on its way." });
    }
    try {
      return await this.#answerTo(waiting || this.#outbox.send(this.id, { ...move }));
    } catch (error) {
      // An app that closes at the final view may do so before its last move is answered.
      const made = this.#view.your_last_version > (move.version ?? this.#view.version - 1);
      if (this.#connection.signal.aborted && made && isSettled(move, this.#view)) return this.#view;
      throw error;
    }
  }

  /** @param {Delivery} delivery */
  async #answerTo({ answer }) {
    try {
      const view = await answer;
      this.receive(view);
      return view;
    } catch (error) {
      if (error instanceof Problem && error.game) this.receive(error.game);
      throw error;
    }
  }

  #follow() {
    return follow(this.#connection, `/games/${this.id}/stream`, {
      lastId: this.#view.revision,
      receive: ({ event, data }) => event === "game" && this.#take(data, { streamed: true }),
      refused: (error) => this.#subscribers.refuse(error),
    });
  }

  /** An answer that skips versions is held back until the stream has brought those between.
   * @param {Api.Game} view @param {{streamed: boolean}} source */
  #take(view, { streamed }) {
    if (view.revision > this.#view.revision) this.#view = view;
    for (const subscriber of this.#subscribers.all) {
      for (const next of [view, this.#view]) {
        const { last, listener } = subscriber;
        const follows = next.version <= last.version + 1 || (streamed && next === view);
        const listening = this.#subscribers.all.has(subscriber) && !this.#connection.signal.aborted;
        if (!follows || next.revision <= last.revision || !listening) continue;
        subscriber.last = next;
        tell(listener, next);
      }
    }
  }
}

/** @param {Api.Move} first @param {Api.Move} move */
const isRepeat = (first, move) =>
  sameMove(first, move) &&
  (first.version === move.version || ["ready", "resign"].includes(move.type));
