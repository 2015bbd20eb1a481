// Draws the card table from one view. Live games and replays share it.

import { isAwaited, seatsAfter } from "/static/palace-client/index.js";
import { h } from "../dom.js";
import { must } from "../must.js";
import { count, labelled, outcome, powerOf, rankSign } from "../words.js";
import { card } from "./cards.js";
import { opponent, plate, tableCards } from "./seats.js";
import { signs } from "./signs.js";
import { recap } from "./story.js";

/** @typedef {ReturnType<typeof import("./controls.js").controls>} Controls */
/** @typedef {{title?: string, warning?: Child, countdown?: Child, tip?: Child}} Beside */

const PILE_SHOWN = 4;
// The most cards in a row of the hand that still leave a finger room for each.
const [NARROW_ROW, WIDE_ROW] = [11, 20];

/** `near` is the seat at the bottom, and `controls` are for someone who may move.
 * `entries` is the log. `title`, `warning`, `tip` and `countdown` go beside the buttons.
 * @param {Api.Game} view
 * @param {Beside & {near?: number | null, controls?: Controls, entries?: Api.LogEntry[],
 *   help?: import("./help.js").Help}} parts */
export function board(view, { near = view.you, controls, entries, help, ...beside } = {}) {
  near ??= 0;
  const others = seatsAfter(view, near);
  const opponents = others.map((seat, index) => {
    const arc = others.length > 2 ? ((2 * index) / (others.length - 1) - 1) ** 2 : 0;
    return opponent(view, seat, arc, controls?.targetButton(seat));
  });
  return [
    h(
      "div.felt",
      {
        "data-my-turn": view.my_turn,
        "data-version": view.version,
        "data-full": others.length > 4,
      },
      h("ul.opponents", opponents),
      h("div.middle", centre(view), recap(view, entries, help)),
      nearSeat(view, view.seats[near], controls, beside),
    ),
    h("div.stage", { "aria-hidden": "true" }),
  ];
}

/** @param {Api.Game} view @param {string | null} code */
const face = (view, code) => card(code, { power: powerOf(view, code) });

/** Says what the top card counts as, if that is not its own rank.
 * @param {Api.Game} view */
function standIn({ pile, pile_ranks }) {
  const rank = pile_ranks[pile.length - 1];
  return rank && rank !== pile.at(-1)?.[0] ? `, as ${rankSign(rank)}` : "";
}

/** @param {Api.Game} view */
function centre(view) {
  /** @param {string} spot @param {string} caption @param {Child} cards */
  const heap = (spot, caption, cards) =>
    h(`div.heap.${spot}`, h("div.cards", { "data-spot": spot }, cards), h("span.caption", caption));
  const top = view.pile.slice(-PILE_SHOWN).map((code) => face(view, code));
  const drawn = view.draw_count > 0 && face(view, view.draw?.[0] ?? null);
  const burned = view.burned.slice(-1).map((code) => card(code));
  return h(
    "div.centre",
    heap("draw", `Draw ${view.draw_count}`, drawn),
    heap("pile", `Pile ${view.pile.length}${standIn(view)}`, top),
    heap("burned", `Burned ${view.burned.length}`, burned),
    signs(view),
  );
}

/** Rows of equal length: a card alone in the last row would look picked.
 * @param {number} cards @param {number} most */
const rowLength = (cards, most) => Math.ceil(cards / Math.ceil(cards / most)) || 1;

/** @param {Api.Game} view @param {Api.Seat} seat @param {Controls | undefined} controls
 * @param {Beside} beside */
function nearSeat(view, seat, controls, { title = headline(view), warning, countdown, tip }) {
  /** @type {(zone: Zone) => import("./seats.js").DrawCard} */
  const wrap = (zone) => (code, index) => {
    const drawn = face(view, code);
    return controls?.cardButton(zone, index, drawn) ?? h("div.held", drawn);
  };
  const unseen = () => [...Array(seat.hand_count - seat.known.length).fill(null), ...seat.known];
  const hand = controls?.cards.hand ?? seat.hand ?? unseen();
  const faceUp = controls?.cards.face_up ?? seat.face_up;
  /** @param {HTMLElement | null} near */
  const settle = (near) => void (near && controls?.settleFocus(near));
  return h(
    "section.near",
    {
      "aria-label": "Near seat",
      tabindex: -1,
      "data-turn": isAwaited(view, seat),
      "data-seat": seat.seat,
      "data-sending": controls?.busy,
      ref: settle, // Preact calls a new `ref` function after each redraw.
      onfocus: (event) => settle(event.currentTarget),
    },
    h(
      "div.holding",
      {
        role: controls ? "toolbar" : "group",
        "aria-label": "Cards",
        onkeydown: controls?.onkeydown,
      },
      h(
        "div.own",
        plate(view, seat),
        tableCards(view, seat, faceUp, wrap("face_up"), wrap("face_down")),
      ),
      h(
        "div.hand",
        {
          role: "group",
          "aria-label": "Hand",
          "data-spot": `hand-${seat.seat}`,
          "--narrow-row": rowLength(hand.length, NARROW_ROW),
          "--wide-row": rowLength(hand.length, WIDE_ROW),
        },
        hand.map(wrap("hand")),
      ),
    ),
    h(
      "div.turn",
      warning && h("p.warning", { role: "alert" }, warning),
      tip,
      h("p.prompt", h("strong", { role: "status" }, title), h("span", controls?.hint)),
      h("div.actions", controls?.actions),
      countdown,
    ),
  );
}

/** @param {Api.Game} view */
export function headline(view) {
  const ended = outcome(view);
  if (ended) return ended;
  if (view.status === "setup") {
    const awaited = view.seats.filter((seat) => isAwaited(view, seat));
    return view.my_turn
      ? "Choose your face-up cards"
      : `Waiting for ${count(awaited.length, "player")}`;
  }
  return view.my_turn ? "Your turn" : `${labelled(view.seats[must(view.turn)])}’s turn`;
}
