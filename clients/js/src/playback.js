// Shows views in order, with time for each move's animation, and never falls far behind.

import { tell } from "./events.js";
import { isOutOfTurn } from "./moves.js";
import { steps } from "./steps.js";

/** @import * as Api from "../types/api.js" */

/** @typedef {{view: Api.Game, event?: Api.GameEvent}} Shown `event` is the one being animated. */

/** @typedef {object} Screen
 * @property {(view: Api.Game, before: Api.Game) => unknown} animate Animates the move that led to
 *   `view`. The next view waits for what this returns.
 * @property {(view: Api.Game, before: Api.Game) => unknown} show Draws `view`. */

const MOST_BEHIND = 2; // With more views than this waiting, moves are shown without animation.

export class Playback {
  /** @type {Api.Game[]} These views are not shown yet. The first is being animated. */
  #waiting = [];
  #stopped = false;
  #screen;

  /** @param {Api.Game} view The one on show. @param {Screen} screen */
  constructor(view, screen) {
    this.view = view;
    this.#screen = screen;
  }

  /** Whether the view on show has been overtaken by a move. */
  get behind() {
    return this.#waiting.some((view) => view.version > this.view.version);
  }

  /** Takes a game's next view, or any frame of a replay.
   * @param {Api.Game} view */
  push(view) {
    if (view === (this.#waiting.at(-1) ?? this.view)) return;
    if (this.#waiting.push(view) === 1) this.#catchUp();
  }

  /** No further view is shown. */
  stop() {
    this.#stopped = true;
  }

  async #catchUp() {
    for (let view; (view = this.#waiting[0]) && !this.#stopped; this.#waiting.shift()) {
      const before = this.view;
      const next = view.version === before.version + 1 && this.#waiting.length <= MOST_BEHIND;
      // An animation would use up the player's time for a move out of turn.
      const racing = this.#waiting.some((it) => it.legal_moves.some(isOutOfTurn));
      try {
        if (next && !racing) await this.#screen.animate(view, before);
      } catch (error) {
        Promise.reject(error); // It is reported as uncaught, and the game goes on.
      }
      if (this.#stopped) return;
      this.view = view;
      tell(() => this.#screen.show(view, before), null);
    }
  }
}

/** A playback that shows each step of a move for `stepMs`.
 * @param {Api.Game} first @param {number} stepMs @param {(shown: Shown) => void} show */
export function stepThrough(first, stepMs, show) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const playback = new Playback(first, {
    async animate(view, before) {
      for (const step of stepMs ? steps(before, view) : []) {
        show(step);
        await new Promise((resolve) => (timer = setTimeout(resolve, stepMs)));
      }
    },
    show: (view) => show({ view }),
  });
  function stop() {
    playback.stop();
    clearTimeout(timer);
  }
  return { playback, stop };
}
