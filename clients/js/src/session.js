// The token. It is read from storage for each call, as another tab may have changed it.

import { Events } from "./events.js";

/** `localStorage`, or anything like it. Its functions may be async.
 * @typedef {object} Storage
 * @property {(key: string) => string | null | undefined | Promise<string | null | undefined>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 * @property {(key: string) => unknown} removeItem */

const KEY = "palace.token";

/** @extends {Events<{change: string | null, signedout: null}>} */
export class Session extends Events {
  #storage;

  /** @param {Storage} storage */
  constructor(storage) {
    super();
    this.#storage = storage;
  }

  async token() {
    return (await this.#storage.getItem(KEY)) || null;
  }

  /** @param {string | null} token */
  async set(token) {
    await (token ? this.#storage.setItem(KEY, token) : this.#storage.removeItem(KEY));
    this.emit("change", token);
  }

  /** The server has refused this token. A new one may be in its place by now.
   * @param {string} token */
  async revoked(token) {
    if ((await this.token()) !== token) return;
    await this.set(null);
    this.emit("signedout", null);
  }
}
