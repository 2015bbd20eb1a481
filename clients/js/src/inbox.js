// The player's games, invitations and counts. Their stream cannot resume, so each time that it
// opens, a sync fetches what it missed.

import { pathOfNext } from "./connection.js";
import { tell } from "./events.js";
import { follow } from "./stream.js";
import { Subscribers } from "./subscribers.js";

/** @import * as Api from "../types/api.js" */
/** @import { Connection } from "./connection.js" */

/** @typedef {object} InboxState
 * @property {Api.GameSummary[]} games Those that need the player come first, by their deadlines.
 * @property {Api.Invitation[]} invitations
 * @property {Api.Counts} counts
 * @property {boolean} hasMore Whether `more` can fetch older games. */

/** @typedef {{onState?: (state: InboxState) => unknown, onEvent?: (event: Api.InboxEvent) => unknown,
 *   refused?: (error: Error) => unknown}} Subscriber */

const ENDED = "/games?status=finished&imported=false";
const MOST_SYNCED = 1000; // The server's limit.

/** All that is known for one token. */
class Contents {
  /** @type {Map<string, Api.GameSummary>} */
  games = new Map();
  /** @type {Api.SyncResult | undefined} */
  synced;
  /** @type {Api.GameSummaryPage | undefined} The oldest page of games that was read. */
  page;

  /** @param {string | null} token */
  constructor(token) {
    this.token = token;
  }

  /** @param {Api.GameSummary[]} summaries */
  keep(summaries) {
    for (const game of summaries) {
      if ((this.games.get(game.id)?.revision ?? 0) <= game.revision) this.games.set(game.id, game);
    }
  }

  /** @param {Api.SyncResult} synced @param {Api.GameSummary[]} held What the request listed. */
  apply(synced, held) {
    this.synced = synced;
    // A summary that the stream has brought meanwhile is newer than the sync.
    const gone = held.filter(
      (it) => synced.removed.includes(it.id) && this.games.get(it.id) === it,
    );
    for (const { id } of gone) this.games.delete(id);
    this.keep(synced.games);
    const counts = new Map(synced.unread.map(({ id, count }) => [id, count]));
    for (const [id, game] of this.games) {
      const unread = counts.get(id) ?? 0;
      if (unread !== game.unread) this.games.set(id, { ...game, unread });
    }
  }

  /** @returns {InboxState | null} */
  get state() {
    if (!this.synced) return null;
    const games = [...this.games.values()]
      .filter((it) => it.status !== "cancelled")
      .sort(byUrgency);
    const counts = { ...this.synced.counts, needs_you: games.filter((it) => it.needs_you).length };
    return { games, invitations: this.synced.invitations, counts, hasMore: !!this.page?.next };
  }
}

/** @param {Api.GameSummary} a @param {Api.GameSummary} b */
const byUrgency = (a, b) =>
  +b.needs_you - +a.needs_you ||
  (a.needs_you && Date.parse(a.deadline ?? "") - Date.parse(b.deadline ?? "")) ||
  Date.parse(b.active_at) - Date.parse(a.active_at);

export class Inbox {
  #contents = new Contents(null);
  /** @type {Subscribers<Subscriber>} */
  #subscribers = new Subscribers(() => this.#follow());
  /** @type {Promise<unknown>} */
  #lastSync = Promise.resolve();
  /** @type {Promise<void> | undefined} A sync that has not begun, which later requests share. */
  #nextSync;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.session.on("change", (token) => {
      this.#contents = new Contents(token);
      this.#subscribers.unfollow();
      if (token) this.#subscribers.follow();
    });
  }

  /** What was last known, or null before the first sync. */
  get state() {
    return this.#contents.state;
  }

  /** Calls `listener` after a first sync, and after each change. Returns a function that stops it.
   * @param {(state: InboxState) => unknown} listener @param {Subscriber["refused"]} [refused] */
  subscribe(listener, refused) {
    const stop = this.#subscribers.add({ onState: listener, refused });
    this.#refresh(); // The stream may be slow to open, or wait until the app is in sight.
    return stop;
  }

  /** Calls `listener` with each event of the stream, such as a `message` or a `notice`. After
   * `opened`, some may have been missed. Returns a function that stops it.
   * @param {(event: Api.InboxEvent) => unknown} listener */
  listen(listener) {
    const wasFollowing = this.#subscribers.following;
    const stop = this.#subscribers.add({ onEvent: listener });
    if (wasFollowing) tell(listener, { event: "opened", data: null });
    return stop;
  }

  /** Call this after a change that no event tells of, such as declining or marking as read. */
  sync() {
    this.#nextSync ??= this.#lastSync.then(() => {
      this.#nextSync = undefined;
      return this.#sync();
    });
    this.#lastSync = this.#nextSync.catch(() => {});
    return this.#nextSync;
  }

  /** Adds a page of older games. */
  async more() {
    const contents = this.#contents;
    if (!contents.page?.next) return;
    const page = await this.#connection.call("GET", pathOfNext(contents.page.next));
    contents.page = page;
    contents.keep(page.results);
    this.#publish();
  }

  #follow() {
    return follow(this.#connection, "/me/stream", {
      opened: () => this.#receive({ event: "opened", data: null }),
      receive: (event) => this.#receive(/** @type {Api.InboxEvent} */ (event)),
      refused: (error) => {
        this.#subscribers.unfollow();
        this.#fail(error);
      },
    });
  }

  /** @param {Api.InboxEvent} event */
  #receive(event) {
    const contents = this.#contents;
    if (event.event === "summary") {
      contents.keep([event.data]);
      this.#publish();
      // Taking a seat uses up its invitation.
      if (contents.synced?.invitations.some((it) => it.game === event.data.id)) this.#refresh();
    } else {
      this.#refresh();
    }
    for (const { onEvent } of this.#subscribers.all) tell(onEvent, event);
  }

  #refresh() {
    if (![...this.#subscribers.all].some((it) => it.onState)) return;
    this.sync().catch((error) => this.#fail(error));
  }

  async #sync() {
    const token = await this.#connection.session.token();
    if (token !== this.#contents.token) this.#contents = new Contents(token);
    const contents = this.#contents;
    // A sync never brings a game that ended before it was known, so the latest are listed once.
    if (!contents.page) {
      const page = await this.#connection.call("GET", ENDED, undefined, { token });
      contents.page = page;
      contents.keep(page.results);
    }
    const isOver = (/** @type {Api.GameSummary} */ it) => +(it.status === "finished");
    const held = [...contents.games.values()].sort((a, b) => isOver(a) - isOver(b));
    const have = held.slice(0, MOST_SYNCED).map(({ id, revision }) => ({ id, revision }));
    contents.apply(await this.#connection.call("POST", "/me/sync", { have }, { token }), held);
    // An older game than those may have unread messages.
    const unknown = (contents.synced?.unread ?? []).filter(({ id }) => !contents.games.has(id));
    if (unknown.length) {
      const asked = unknown.slice(0, MOST_SYNCED).map(({ id }) => ({ id }));
      const older = await this.#connection.call("POST", "/me/sync", { have: asked }, { token });
      contents.keep(older.games);
    }
    this.#publish();
  }

  #publish() {
    const { state } = this;
    if (state) for (const { onState } of this.#subscribers.all) tell(onState, state);
  }

  /** @param {any} error */
  #fail(error) {
    if (this.#connection.signal.aborted) return;
    for (const { refused } of this.#subscribers.all) tell(refused, error);
  }
}
