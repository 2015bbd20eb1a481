// What the player has picked so far. Whatever is allowed is read from `legal_moves`.

import { rankOf } from "./moves.js";
import { ownSeat } from "./seats.js";

/** @import * as Api from "../types/api.js" */
/** @typedef {"hand" | "face_up" | "face_down"} Zone */
/** @typedef {{since: number, cards: Record<Zone, string[]>, zone: Zone, picked: number[]}} Draft */

// A player makes these by tapping cards or seats. Any other move needs a button.
const TAPPED = ["ready", "play", "pick_up", "flip", "target"];

/** @param {Api.Move} move */
const cardsOf = (move) => move.cards ?? [];

/** @param {string} card @param {string[]} cards */
const countLike = (card, cards) => cards.filter((it) => rankOf(it) === rankOf(card)).length;

export class Choice {
  /** @type {number[]} Indexes into `cards[zone]`. */
  picked = [];
  /** @type {Zone} */
  zone = "hand";

  /** `draft` is that of an earlier `Choice`. As much of it is kept as still applies.
   * @param {Api.Game} view @param {Draft | null} [draft] */
  constructor(view, draft) {
    const seat = ownSeat(view);
    /** @type {Draft["cards"]} */
    this.cards = {
      hand: [...(seat?.hand ?? [])],
      face_up: [...(seat?.face_up ?? [])],
      face_down: [],
    };
    /** @type {Api.Move[]} */
    this.moves = view.legal_moves;
    this.since = view.your_last_version;
    if (draft?.since !== this.since) return;
    if (this.swapping) this.cards = draft.cards;
    for (const code of draft.picked.map((index) => draft.cards[draft.zone][index])) {
      const cards = this.cards[draft.zone];
      const index = cards.findIndex((it, at) => it === code && !this.isPicked(draft.zone, at));
      if (index >= 0) this.pick(draft.zone, index);
    }
  }

  get draft() {
    const { since, cards, zone, picked } = this;
    return this.swapping || picked.length ? { since, cards, zone, picked } : null;
  }

  /** @template {Api.Move["type"]} T @param {T} type */
  all(type) {
    return /** @type {(Api.Move & {type: T})[]} */ (this.moves.filter((it) => it.type === type));
  }

  get swapping() {
    return this.all("ready").length > 0;
  }

  /** With two packs, the same card can be both face up and in the hand. A move starts in the hand. */
  get zoneInUse() {
    return this.cards.hand.length ? "hand" : "face_up";
  }

  /** The listed moves of this type that take cards of the ranks of all these, and maybe more.
   * @param {"play" | "pick_up"} type @param {Zone} zone @param {number[]} indexes
   * @returns {Api.Move[]} */
  movesWith(type, zone, ...indexes) {
    const cards = indexes.map((index) => this.cards[zone][index]);
    if (zone !== this.zoneInUse || !cards.every(Boolean)) return [];
    return this.all(type).filter((move) =>
      cards.every((card) => countLike(card, cardsOf(move)) >= countLike(card, cards)),
    );
  }

  /** Whether some move takes all these cards.
   * @param {Zone} zone @param {number[]} indexes */
  goTogether(zone, ...indexes) {
    const types = /** @type {const} */ (["play", "pick_up"]);
    return types.some((type) => this.movesWith(type, zone, ...indexes).length > 0);
  }

  /** @param {Zone} zone @param {number} index */
  canPick(zone, index) {
    return this.swapping ? index in this.cards[zone] : this.goTogether(zone, index);
  }

  /** Whether to dim this card: the player must play from its zone or pick up, and it does not fit.
   * @param {Zone} zone @param {number} index */
  isDull(zone, index) {
    const deciding = this.all("play").length + this.all("pick_up").length > 0;
    return deciding && zone === this.zoneInUse && !this.movesWith("play", zone, index).length;
  }

  /** @param {Zone} zone @param {number} index */
  isPicked(zone, index) {
    return zone === this.zone && this.picked.includes(index);
  }

  /** A tap picks a card or puts it back. In set-up it swaps one with a card of the other zone.
   * @param {Zone} zone @param {number} index */
  pick(zone, index) {
    if (!this.canPick(zone, index)) return;
    const [first] = this.picked;
    const [from, to] = [this.cards[this.zone], this.cards[zone]];
    if (this.isPicked(zone, index)) {
      this.picked = this.picked.filter((other) => other !== index);
    } else if (first == null) {
      this.picked = [index];
    } else if (this.swapping && zone !== this.zone) {
      [from[first], to[index]] = [to[index], from[first]];
      this.picked = [];
    } else {
      const joins = zone === this.zone && this.goTogether(zone, ...this.picked, index);
      this.picked = joins ? [...this.picked, index] : [index];
    }
    this.zone = zone;
  }

  /** The move of this type with the picked cards, if there is one.
   * @param {"play" | "pick_up"} type @returns {Api.Move | null} */
  withPicked(type) {
    if (!this.picked.length) return null;
    const cards = this.picked.map((index) => this.cards[this.zone][index]);
    const listed = this.movesWith(type, this.zone, ...this.picked);
    const move = listed.find((it) => cardsOf(it).length === cards.length);
    return move?.cards ? { ...move, cards } : null;
  }

  /** Longer plays of the picked ranks: the longest, and any that go on into the face-up cards. */
  get longerPlays() {
    if (!this.picked.length) return [];
    const picked = this.picked.map((index) => this.cards[this.zone][index]);
    const plays = this.movesWith("play", this.zone, ...this.picked).filter((move) =>
      cardsOf(move).every((card) => countLike(card, picked)),
    );
    return plays.filter((move) => {
      const { length } = cardsOf(move);
      const offered = move === plays.at(-1) || length > this.cards[this.zone].length;
      return length > this.picked.length && offered;
    });
  }

  /** The move of the main button: getting ready with these face-up cards, or playing the picked.
   * @returns {Api.Move | null} */
  get main() {
    const [ready] = this.all("ready");
    return ready ? { ...ready, face_up: [...this.cards.face_up] } : this.withPicked("play");
  }

  /** Taking the pile, with the picked cards if there are any. */
  get pickUp() {
    if (this.picked.length) return this.withPicked("pick_up");
    return this.all("pick_up").find((move) => !move.cards) ?? null;
  }

  /** The moves that no tap on a card or a seat makes, such as a cut-in or one of a newer type. */
  get untapped() {
    return this.moves.filter((move) => !TAPPED.includes(move.type));
  }

  /** The moves to offer as buttons beside `main`. With flips and targets, they reach every move. */
  get others() {
    return [...this.untapped, ...this.longerPlays, this.pickUp].filter((move) => move != null);
  }

  /** The move that turns over this face-down card, if there is one.
   * @param {number} slot */
  flip(slot) {
    return this.all("flip").find((move) => move.slot === slot);
  }

  /** The move that names this seat, if there is one.
   * @param {number} seat */
  target(seat) {
    return this.all("target").find((move) => move.seat === seat);
  }
}
