// Those who subscribe to a game, a league or the inbox. The server is followed only for them.

import { tell } from "./events.js";

/** @template {{refused?: (error: Error) => unknown}} Subscriber */
export class Subscribers {
  /** @type {Set<Subscriber>} */
  all = new Set();
  /** @type {(() => void) | undefined} */
  #stop;
  #start;

  /** @param {() => () => void} start Starts to follow, and returns a function that stops it. */
  constructor(start) {
    this.#start = start;
  }

  get following() {
    return this.#stop != null;
  }

  /** Returns a function that removes the subscriber again.
   * @param {Subscriber} subscriber */
  add(subscriber) {
    this.all.add(subscriber);
    this.follow();
    return () => {
      this.all.delete(subscriber);
      if (!this.all.size) this.unfollow();
    };
  }

  follow() {
    if (this.all.size) this.#stop ??= this.#start();
  }

  unfollow() {
    this.#stop?.();
    this.#stop = undefined;
  }

  /** Removes every subscriber, and tells each why.
   * @param {Error} error */
  refuse(error) {
    const all = [...this.all];
    this.all.clear();
    this.unfollow();
    for (const { refused } of all) tell(refused, error);
  }
}
