// A move, one event at a time, for a screen that is drawn from a view.

/** @import * as Api from "../types/api.js" */
/** @typedef {{event: Api.GameEvent, view: Api.Game}} Step An event, and the table just after it. */

/** The steps of the move that led from one view to the next. There are none between other views.
 * A step's view has the cards where they are by then, and no legal moves.
 * @param {Api.Game} before @param {Api.Game} after @returns {Step[]} */
export function steps(before, after) {
  const entry = after.last_move;
  if (!entry || after.version !== before.version + 1) return [];
  /** @type {Api.Game} */
  let view = { ...before, legal_moves: [], my_turn: false, last_move: entry };
  return entry.events.map((event) => {
    view = { ...view, seats: view.seats.map((seat) => ({ ...seat })) };
    moveCards(view, event, entry.move);
    return { event, view };
  });
}

/** With two packs a card can be there twice, so each is taken out once.
 * @param {string[]} cards @param {string[]} taken */
function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.lastIndexOf(card), 1);
  return left;
}

/** @param {Api.Game} view @param {Api.GameEvent} event @param {Api.Move} move */
function moveCards(view, event, move) {
  const cards = event.cards ?? [];
  switch (event.type) {
    case "played":
      return lay(view, view.seats[event.seat], event.zone, cards, event.slot);
    case "flip_failed":
      return lay(view, view.seats[event.seat], "face_down", cards, event.slot);
    case "chance_failed":
      return lay(view, view.seats[event.seat], "draw", cards);
    case "drew":
      view.draw_count -= event.count;
      return take(view.seats[event.seat], cards, event.count);
    case "picked_up": {
      const seat = view.seats[event.seat];
      if (move.type === "pick_up") seat.face_up = without(seat.face_up, move.cards ?? []);
      view.pile = [];
      return take(seat, cards, event.count);
    }
    case "burned":
      view.pile = without(view.pile, cards);
      view.burned = [...view.burned, ...cards];
  }
}

/** @param {Api.Game} view @param {Api.Seat} seat @param {string} zone @param {string[]} cards
 * @param {number} [slot] */
function lay(view, seat, zone, cards, slot) {
  view.pile = [...view.pile, ...cards];
  if (zone === "draw") view.draw_count -= 1;
  if (zone === "face_up") seat.face_up = without(seat.face_up, cards);
  if (zone === "face_down") seat.face_down = seat.face_down.filter((it) => it !== slot);
  if (zone === "hand") {
    seat.hand &&= without(seat.hand, cards);
    seat.known = without(seat.known, cards);
    seat.hand_count -= cards.length;
  }
}

/** @param {Api.Seat} seat @param {string[]} cards Those that may be seen. @param {number} count */
function take(seat, cards, count) {
  seat.hand &&= [...seat.hand, ...cards];
  seat.hand_count += count;
}
