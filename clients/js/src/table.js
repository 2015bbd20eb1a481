// The state behind `useGame`: the view on show, the picked cards, and the move under way.

import { Choice } from "./choice.js";
import { isSettled } from "./moves.js";
import { stepThrough } from "./playback.js";

/** @import * as Api from "../types/api.js" */
/** @import { Zone } from "./choice.js" */
/** @import { Game } from "./game.js" */
/** @import { Palace } from "./palace.js" */
/** @import { Shown } from "./playback.js" */

export class Table {
  /** @type {Error | undefined} */
  error;
  /** @type {Error | undefined} */
  refusal;
  /** @type {Choice["draft"]} The picked cards outlast other people's moves. */
  draft = null;

  /** @param {Palace} palace @param {Game} game @param {number} stepMs @param {() => void} redraw */
  constructor(palace, game, stepMs, redraw) {
    this.game = game;
    this.redraw = redraw;
    this.pending = game.pending;
    /** @type {Shown} */
    this.shown = { view: game.view };
    this.choice = this.newChoice();
    const { playback, stop } = stepThrough(game.view, stepMs, (shown) => {
      this.shown = shown;
      this.settle();
    });
    this.stops = [
      stop,
      game.subscribe(
        (view) => playback.push(view),
        (error) => this.update({ error }),
      ),
      palace.on("refused", ({ id, move, problem }) => id === game.id && this.refuse(move, problem)),
    ];
  }

  newChoice() {
    const { view, event } = this.shown;
    const choice = new Choice(view, this.draft);
    // A step has no legal moves, and must not undo the swaps of someone who is still setting up.
    if (event && this.draft && view.status === "setup") choice.cards = this.draft.cards;
    if (this.pending) choice.moves = [];
    return choice;
  }

  /** @param {Partial<Pick<Table, "error" | "refusal" | "pending">>} [changes] */
  update(changes) {
    Object.assign(this, changes);
    this.choice = this.newChoice();
    this.redraw();
  }

  /** @param {Zone} zone @param {number} index */
  pick(zone, index) {
    if (!this.choice.canPick(zone, index)) return;
    this.choice.pick(zone, index);
    this.draft = this.choice.draft;
    this.update();
  }

  /** @param {Api.Move} move */
  play(move) {
    if (this.pending) return;
    this.update({ pending: move, refusal: undefined });
    // After a tap on an outdated screen, the view that settles the move is on show already.
    this.game.play(move).then(
      () => this.settle(),
      (refusal) => this.refuse(move, refusal),
    );
  }

  settle() {
    const { view, event } = this.shown;
    if (this.pending && !event && isSettled(this.pending, view)) this.pending = null;
    this.update();
  }

  /** The refusal of an overtaken move may come while the next one is on its way.
   * @param {Api.Move} move @param {Error} refusal */
  refuse(move, refusal) {
    if (this.pending?.version === move.version) this.pending = null;
    this.update({ refusal });
  }

  close() {
    for (const stop of this.stops) stop();
  }
}
