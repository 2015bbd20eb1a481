// What an app holds: one for each server and player.

import { Connection, pathOfNext, withQuery } from "./connection.js";
import { Device } from "./device.js";
import { Events } from "./events.js";
import { Game } from "./game.js";
import { Inbox } from "./inbox.js";
import { League } from "./league.js";
import { Outbox } from "./outbox.js";
import { isProblem } from "./problem.js";
import { Session } from "./session.js";

/** @import * as Api from "../types/api.js" */
/** @import { CallOptions, Fetch, Randomness } from "./connection.js" */
/** @import { Refused } from "./outbox.js" */
/** @import { Storage } from "./session.js" */

/** @typedef {object} Settings
 * @property {string} url The server's origin, such as "https://palace.example".
 * @property {Storage} storage It keeps the token, and moves until they are answered.
 * @property {Fetch} [fetch] It must be able to read a stream, as `expo/fetch` can.
 * @property {Randomness} [crypto] For React Native, which has none. `expo-crypto` is one. */

/** `token` is Expo's or Firebase's, and `web` is a browser's `PushSubscription` or its JSON.
 * @typedef {({token: string} | {fid: string} | {web: object}) & {rich?: boolean}} PushAddress */

/** @typedef {{offline: boolean, signedout: null, refused: Refused}} PalaceEvents */

export class Palace {
  #life = new AbortController();
  /** @type {Events<PalaceEvents>} */
  #events = new Events();
  /** @type {Promise<Api.User> | undefined} */
  #starting;
  /** @type {PushAddress | null} */
  #pushAddress = null;
  #connection;
  #outbox;

  /** @param {Settings} settings */
  constructor({ url, storage, fetch = globalThis.fetch, crypto = globalThis.crypto }) {
    if (!/^https?:\/\/[^\s/?#]+\/?$/i.test(url)) {
      throw new TypeError("`url` must be the server's origin, such as https://palace.example.");
    }
    if (!storage?.getItem || !storage.setItem || !storage.removeItem) {
      throw new TypeError("`storage` must have getItem, setItem and removeItem.");
    }
    if (!crypto?.getRandomValues) {
      throw new TypeError("This platform has no `crypto`. Pass one, such as expo-crypto.");
    }
    const { signal } = this.#life;
    const [session, device] = [new Session(storage), new Device(signal)];
    this.url = url.replace(/\/$/, "");
    this.#connection = new Connection({ url: this.url, fetch, crypto, session, device, signal });
    this.#outbox = new Outbox(this.#connection, storage);
    this.inbox = new Inbox(this.#connection);
    this.#connection.on("offline", (offline) => this.#events.emit("offline", offline));
    this.#outbox.on("refused", (refused) => this.#events.emit("refused", refused));
    session.on("signedout", () => this.#events.emit("signedout", null));
  }

  /** Uses the stored token, or makes a guest if there is none that works.
   * @param {Api.Sent<Api.GuestRequest>} [guest] For a new guest only. */
  start(guest = {}) {
    // Two calls at once must not make two guests.
    this.#starting ??= this.#start(guest).finally(() => (this.#starting = undefined));
    return this.#starting;
  }

  /** @param {Api.Sent<Api.GuestRequest>} guest */
  async #start(guest) {
    if (await this.token()) {
      await this.sendStoredMoves();
      try {
        return await this.get("/me");
      } catch (error) {
        if (!isProblem(error, "not_authenticated")) throw error;
      }
    }
    const { token, user } = await this.post("/auth/guest", guest, { token: null });
    await this.setToken(token);
    return user;
  }

  /** The stored token, if there is one. */
  token() {
    return this.#connection.session.token();
  }

  /** Pass the token that a login answered with, or null after logging out.
   * @param {string | null} token */
  async setToken(token) {
    await this.#connection.session.set(token);
    // A push address belongs to one sign-in. A refusal of it is no reason to fail the next.
    if (token && this.#pushAddress) this.registerPush(this.#pushAddress).catch(() => {});
  }

  /** @param {Api.Sent<Api.NewGameRequest>} [table] @param {CallOptions} [options] */
  async createGame(table = {}, options) {
    return this.#game(await this.#connection.call("POST", "/games", table, options));
  }

  /** @param {string} code An invite code, or its link. @param {CallOptions} [options] */
  async joinGame(code, options) {
    code = code.match(/\/join\/([^/?#]+)/i)?.[1] ?? code;
    return this.#game(await this.post("/games/join", { code }, options));
  }

  /** @param {string} id @param {CallOptions} [options] */
  async openGame(id, options) {
    await this.sendStoredMoves();
    // A move that is answered during the fetch may be newer than the view that it gives.
    const answer = this.#outbox.underWay(id)?.answer;
    const game = this.#game(await this.get(`/games/${encodeURIComponent(id)}`, undefined, options));
    answer?.then((view) => game.receive(view)).catch(() => {});
    return game;
  }

  /** @param {Api.Game} view */
  #game(view) {
    return new Game(this.#connection, this.#outbox, view);
  }

  /** @param {Api.Sent<Api.NewLeagueRequest>} terms @param {CallOptions} [options] */
  async createLeague(terms, options) {
    return this.#league(await this.#connection.call("POST", "/leagues", terms, options));
  }

  /** @param {string} code A league's code, or its link. @param {CallOptions} [options] */
  async joinLeague(code, options) {
    code = code.match(/\/league\/([^/?#]+)/i)?.[1] ?? code;
    return this.#league(await this.post("/leagues/join", { code }, options));
  }

  /** @param {string} id @param {CallOptions} [options] */
  async openLeague(id, options) {
    return this.#league(await this.get(`/leagues/${encodeURIComponent(id)}`, undefined, options));
  }

  /** @param {Api.League} view */
  #league(view) {
    return new League(this.#connection, view);
  }

  /** Starts to send the moves that an earlier run left unanswered. `start` and `openGame` do it. */
  sendStoredMoves() {
    return this.#outbox.resume();
  }

  /** Says where this device takes pushes, now and after each later sign-in. Null stops them.
   * @param {PushAddress | null} address */
  async registerPush(address) {
    this.#pushAddress = address;
    if (!(await this.token())) return;
    await this.#connection.call(address ? "PUT" : "DELETE", "/me/push", address ?? undefined);
  }

  /** Any route. Write the path in the call, as a string or a template, and the schema checks it.
   * @type {Api.Call<CallOptions>} */
  call = (method, path, body, options) => this.#connection.call(method, path, body, options);

  /** @type {Api.Post<CallOptions>} */
  post = (path, body, options) => this.#connection.call("POST", path, body ?? {}, options);

  /** @type {Api.Get<CallOptions>} */
  get = (path, query, options) =>
    this.#connection.call("GET", withQuery(path, query), undefined, options);

  /** The rows of every page of a list.
   * @type {Api.GetAll<CallOptions>} */
  getAll = async (path, query, options) => {
    let page = await this.#connection.call("GET", withQuery(path, query), undefined, options);
    const { results } = page;
    while (page.next) {
      page = await this.nextPage(page, options);
      results.push(...page.results);
    }
    return results;
  };

  /** @template {{next: string | null}} Page
   * @param {Page} page @param {CallOptions} [options] @returns {Promise<Page>} */
  async nextPage({ next }, options) {
    if (!next) throw new RangeError("That was the last page.");
    return this.#connection.call("GET", pathOfNext(next), undefined, options);
  }

  /** The user's export, as a file. It may be large, so it has one attempt and no time limit. */
  async exportData() {
    const attempt = { signal: this.#life.signal };
    return (await this.#connection.send("/me/export", await this.token(), attempt)).blob();
  }

  /** The server's time in milliseconds, to about a second. Count down to a deadline by it. */
  now() {
    return Date.now() + this.#connection.clockError;
  }

  /** Whether a call or a stream is waiting to be tried again. */
  get offline() {
    return this.#connection.offline;
  }

  /** Streams are dropped while the app is hidden. In a browser this is called for you.
   * @param {boolean} visible */
  setVisible(visible) {
    this.#connection.device.show(visible);
  }

  /** `offline` gives the new state. `signedout` follows a revoked token. `refused` follows any
   * refused move, even one from an earlier run. Returns a function that stops the listening.
   * @template {keyof PalaceEvents} Name
   * @param {Name} name @param {(value: PalaceEvents[Name]) => unknown} listener */
  on(name, listener) {
    return this.#events.on(name, listener);
  }

  /** Stops every call, stream and timer. A move that is not answered yet stays in storage. */
  close() {
    this.#life.abort();
  }
}
