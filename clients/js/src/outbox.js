// Moves on their way to the server. Each is stored until it is answered, so that neither a reload
// nor the end of the app drops it. Sending a move twice is safe.

import { Events } from "./events.js";
import { Problem } from "./problem.js";

/** @import * as Api from "../types/api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Storage } from "./session.js" */
/** @typedef {{move: Api.Move, answer: Promise<Api.Game>}} Delivery */
/** @typedef {Record<string, {move: Api.Move}>} Stored The latest move of each game, by its id. */
/** @typedef {{id: string, move: Api.Move, problem: Problem}} Refused */

const KEY = "palace.moves";

/** @extends {Events<{refused: Refused}>} */
export class Outbox extends Events {
  /** @type {Map<string, Delivery>} */
  #deliveries = new Map();
  /** @type {Promise<unknown>} */
  #lastUse = Promise.resolve();
  #connection;
  #storage;

  /** @param {Connection} connection @param {Storage} storage */
  constructor(connection, storage) {
    super();
    this.#connection = connection;
    this.#storage = storage;
    // One person's stored move, such as a resignation, must not be made for the next.
    connection.session.on("change", () => this.#edit(() => ({})));
  }

  /** @param {string} id */
  underWay(id) {
    return this.#deliveries.get(id);
  }

  /** @param {string} id @param {Api.Move} move */
  send(id, move) {
    const stored = this.#edit((moves) => ({ ...moves, [id]: { move } }));
    return this.#deliver(id, move, stored);
  }

  /** Starts to send whatever is stored and not yet under way. */
  async resume() {
    for (const [id, { move }] of Object.entries(await this.#inTurn(() => this.#read()))) {
      if (!this.#deliveries.has(id)) this.#deliver(id, move);
    }
  }

  /** @param {string} id @param {Api.Move} move @param {Promise<unknown>} [stored] */
  #deliver(id, move, stored) {
    const send = async () => {
      try {
        await stored;
        return await this.#connection.call("POST", `/games/${id}/moves`, move);
      } catch (error) {
        if (error instanceof Problem) this.emit("refused", { id, move, problem: error });
        throw error;
      } finally {
        if (!this.#connection.signal.aborted) await this.#forget(id, move);
        if (this.#deliveries.get(id)?.move === move) this.#deliveries.delete(id);
      }
    };
    const delivery = { move, answer: send() };
    delivery.answer.catch(() => {}); // Nobody may be waiting for a resumed move.
    this.#deliveries.set(id, delivery);
    return delivery;
  }

  /** A later move may have taken its place, from here or from another tab.
   * @param {string} id @param {Api.Move} move */
  async #forget(id, move) {
    /** @param {[string, Stored[string]]} entry */
    const isOther = ([game, it]) => game !== id || JSON.stringify(it.move) !== JSON.stringify(move);
    const edited = this.#edit((moves) => Object.fromEntries(Object.entries(moves).filter(isOther)));
    await edited.catch(() => {}); // If it stays, it is only sent once more.
  }

  /** @returns {Promise<Stored>} */
  async #read() {
    const text = await this.#storage.getItem(KEY);
    try {
      return JSON.parse(text ?? "") ?? {};
    } catch {
      return {};
    }
  }

  /** @param {(moves: Stored) => Stored} change */
  #edit(change) {
    return this.#inTurn(async () => {
      await this.#storage.setItem(KEY, JSON.stringify(change(await this.#read())));
    });
  }

  /** With async storage, two edits at once would lose one of them.
   * @template T @param {() => Promise<T>} use */
  #inTurn(use) {
    const result = this.#lastUse.then(use);
    this.#lastUse = result.catch(() => {});
    return result;
  }
}
