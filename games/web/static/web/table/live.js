// A game as this screen shows it: the view on show, the picked cards and the move under way.

import { Choice, isOutOfTurn, isSettled, Playback, Problem } from "/static/palace-client/index.js";
import { palace } from "../api.js";
import { redraw } from "../dom.js";
import { untilLeft } from "../navigation.js";
import { setBanner } from "../notices.js";
import { inTab } from "../storage.js";
import { animate } from "./motion.js";
import { Story } from "./story.js";

/** @import { Game } from "/static/palace-client/index.js" */

/** @param {Api.Game} view */
export const isDealt = (view) => !["lobby", "cancelled"].includes(view.status);

export class LiveGame {
  story = new Story();
  /** The stream can tell that the player has left before their own request is answered. */
  leaving = false;
  /** @type {((move: Api.Move) => void) | undefined} Called as the player makes a move. */
  onMove;

  /** `onShow` is called after each later view is drawn.
   * @param {Game} game @param {(view: Api.Game, before: Api.Game) => void} onShow */
  constructor(game, onShow) {
    this.game = game;
    this.view = game.view;
    this.choice = new Choice(game.view);
    /** The player's move, until the table shows it or it is refused. */
    this.sent = game.pending;
    this.playback = new Playback(game.view, {
      animate(view, before) {
        if (before.legal_moves.some(isOutOfTurn)) redraw();
        return animate(view.last_move);
      },
      show: (view, before) => {
        this.take(view);
        redraw();
        onShow(view, before);
      },
    });
    this.take(game.view);
  }

  /** Keeps up with the game until the screen is left.
   * @param {(error: Error) => unknown} refused */
  follow(refused) {
    untilLeft(() => this.playback.stop());
    untilLeft(this.game.subscribe((view) => this.playback.push(view), refused));
    untilLeft(palace.on("refused", ({ id, move }) => id === this.game.id && this.unlock(move)));
  }

  get behind() {
    return this.playback.behind;
  }

  /** @param {Api.Game} view */
  receive(view) {
    this.game.receive(view);
  }

  /** @param {Api.Game} view */
  take(view) {
    this.view = view;
    if (this.sent && isSettled(this.sent, view)) this.sent = null;
    this.choice = new Choice(view, inTab.get(`draft.${view.id}`));
    this.saveDraft();
    this.story.add(view);
  }

  /** @param {Zone} zone @param {number} index */
  pick(zone, index) {
    this.choice.pick(zone, index);
    this.saveDraft();
  }

  saveDraft() {
    inTab.set(`draft.${this.view.id}`, this.choice.draft);
  }

  /** @param {Api.Move} move */
  move(move) {
    if (this.sent) return;
    setBanner("");
    this.onMove?.(move);
    this.sent = move;
    this.game.play(move).catch((error) => {
      this.unlock(move);
      if (!(error instanceof Problem)) throw error; // A refusal is on the banner already.
    });
  }

  /** The refusal of an overtaken move may come while the next one is on its way.
   * @param {Api.Move} move */
  unlock(move) {
    if (this.sent?.version === move.version) this.sent = null;
    redraw();
  }
}
