// A seat's name plate and cards. Elements with `data-spot` are where animations start and end.

import { isAwaited } from "/static/palace-client/index.js";
import { h } from "../dom.js";
import { avatar } from "../widgets.js";
import { cardName, count, labelled, levelOf, ordinal, powerOf } from "../words.js";
import { card } from "./cards.js";

/** @typedef {(code: string | null, index: number) => Child} DrawCard */

const MOST_BACKS = 4;

/** @param {Api.Game} view @param {Api.Seat} seat */
export function plate(view, seat) {
  const lost = view.loser === seat.seat && !view.abandoned;
  const detail = seat.place
    ? h("span.place", { "data-lost": lost }, lost ? "Lost" : ordinal(seat.place))
    : h("span.detail", `${seat.hand_count} in hand${seat.stand_in ? " · stand-in" : ""}`);
  const awaited = isAwaited(view, seat) && h("span.unseen", " (to move)");
  const name = h(
    "bdi.name",
    { title: levelOf(seat) ? `${seat.name} (${seat.bot})` : labelled(seat) },
    labelled(seat),
  );
  return h("div.plate", avatar(seat), h("span.label", name, detail, awaited));
}

/** A row of stacks, each a face-up card on a face-down one. `up` and `down` draw them.
 * @param {Api.Game} view @param {Api.Seat} seat @param {string[]} faceUp @param {DrawCard} up
 * @param {DrawCard} down */
export function tableCards(view, seat, faceUp, up, down) {
  const stacks = Array.from({ length: view.rules.row_size }, (_, slot) => {
    const filled = seat.face_down.indexOf(slot);
    return h(
      "div.stack",
      h("div.under", filled >= 0 && down(seat.face_down_cards?.[filled] ?? null, slot)),
      h("div.over", faceUp[slot] && up(faceUp[slot], slot)),
    );
  });
  const attributes = {
    "data-spot": `table-${seat.seat}`,
    "data-revealed": "face_down_cards" in seat,
  };
  return h("div.stacks", attributes, stacks);
}

/** `target` is a button that names this seat, while one is offered.
 * @param {Api.Game} view @param {Api.Seat} seat @param {number} arc @param {Child} target */
export function opponent(view, seat, arc, target) {
  /** @param {string | null} code */
  const small = (code) => card(code, { small: true, power: powerOf(view, code) });
  const seen = seat.hand ?? seat.known;
  const backs = Array(Math.min(seat.hand_count - seen.length, MOST_BACKS)).fill(null);
  const label = [count(seat.hand_count, "card") + " in hand", ...seen.map(cardName)].join(", ");
  return h(
    "li.seat",
    { "data-turn": isAwaited(view, seat), "data-seat": seat.seat, "--arc": arc },
    plate(view, seat),
    h(
      "div.fan",
      { role: "img", "aria-label": label, "data-spot": `hand-${seat.seat}` },
      [...backs, ...seen].map(small),
    ),
    tableCards(view, seat, seat.face_up, small, small),
    target,
  );
}
