// One league. It has no stream, so it is read again every few seconds while someone follows it.

import { tell } from "./events.js";
import { isProblem } from "./problem.js";
import { linkedTo } from "./signals.js";
import { Subscribers } from "./subscribers.js";

/** @import * as Api from "../types/api.js" */
/** @import { CallOptions, Connection } from "./connection.js" */
/** @typedef {{listener: (view: Api.League) => unknown,
 *   refused?: (error: Error) => unknown}} Subscriber */

const REFRESH_SECONDS = 5;

export class League {
  #view;
  /** @type {Subscribers<Subscriber>} */
  #subscribers = new Subscribers(() => this.#follow());
  // Calls are numbered, so that a slow answer cannot replace that of a later call.
  #asked = 0;
  #shown = 0;
  #connection;

  /** Get one from a `Palace`. @param {Connection} connection @param {Api.League} view */
  constructor(connection, view) {
    this.#connection = connection;
    this.#view = view;
    this.id = view.id;
  }

  /** The newest that is known. It follows the server only while there is a subscriber. */
  get view() {
    return this.#view;
  }

  /** Calls `listener` now, and after each change. Returns a function that stops it.
   * @param {(view: Api.League) => unknown} listener
   * @param {(error: Error) => unknown} [refused] Called if the player may no longer see it. */
  subscribe(listener, refused) {
    const stop = this.#subscribers.add({ listener, refused });
    tell(listener, this.#view);
    return stop;
  }

  /** @param {CallOptions} [options] */
  refresh(options) {
    return this.#ask("GET", `/leagues/${this.id}`, undefined, options);
  }

  /** Comes back, from the next round. @param {CallOptions} [options] */
  join(options) {
    return this.#ask("POST", "/leagues/join", { code: this.#view.invite_code }, options);
  }

  /** Resolves to null if the player can no longer see the league, as they never played in it.
   * @param {CallOptions} [options] */
  async leave(options) {
    await this.#connection.call("POST", `/leagues/${this.id}/leave`, {}, options);
    return this.refresh(options).catch((error) => {
      if (isProblem(error, "not_found")) return null;
      throw error;
    });
  }

  /** @param {CallOptions} [options] */
  start(options) {
    return this.#ask("POST", `/leagues/${this.id}/start`, {}, options);
  }

  /** @param {string} user @param {CallOptions} [options] */
  kick(user, options) {
    return this.#ask("POST", `/leagues/${this.id}/kick`, { user }, options);
  }

  /** @param {CallOptions} [options] */
  async cancel(options) {
    await this.#connection.call("DELETE", `/leagues/${this.id}`, undefined, options);
    return this.refresh(options);
  }

  /** @param {Parameters<Connection["call"]>} call */
  async #ask(...call) {
    const number = ++this.#asked;
    /** @type {Api.League} */
    const view = await this.#connection.call(...call);
    if (number < this.#shown) return this.#view;
    const changed = JSON.stringify(view) !== JSON.stringify(this.#view);
    [this.#shown, this.#view] = [number, view];
    if (changed) for (const { listener } of [...this.#subscribers.all]) tell(listener, view);
    return view;
  }

  #follow() {
    const life = linkedTo(this.#connection.signal);
    this.#poll(life.signal);
    return () => life.abort();
  }

  /** @param {AbortSignal} signal */
  async #poll(signal) {
    const { device } = this.#connection;
    while (!signal.aborted) {
      try {
        await device.pause(isOver(this.#view) ? Infinity : REFRESH_SECONDS, signal);
        if (device.visible) await this.refresh({ signal });
      } catch (error) {
        if (isProblem(error, "not_found", "not_authenticated", "suspended")) {
          this.#subscribers.refuse(error);
        }
      }
    }
  }
}

/** Games go on after their league is cancelled. @param {Api.League} view */
const isOver = ({ status, tables }) =>
  ["finished", "cancelled"].includes(status) && tables.every((it) => it.status === "finished");
