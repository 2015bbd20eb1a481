// Turns a `Choice` into buttons. The cards are one tab stop, with arrow keys between them.

import { isOutOfTurn } from "/static/palace-client/index.js";
import { h } from "../dom.js";
import { must } from "../must.js";
import { button, primary } from "../widgets.js";
import { capital, cardList, describeMove, labelled, question, rankSign } from "../words.js";

/** @import { Choice } from "/static/palace-client/index.js" */
/** @typedef {Pick<LiveGame, "view" | "choice" | "pick" | "move">
 *   & Partial<Pick<LiveGame, "sent" | "behind">>} Table */

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** While a move is under way they show it, and take no other.
 * @param {Table} live */
export function controls(live) {
  const { choice, sent } = live;
  return {
    cards: choice.cards,
    busy: Boolean(sent),
    /** @param {Zone} zone @param {number} index @param {Child} face */
    cardButton: (zone, index, face) =>
      sent ? sentCard(choice, sent, zone, index, face) : cardButton(live, zone, index, face),
    /** @param {Api.Seat} seat */
    targetButton: (seat) => !sent && targetButton(live, seat),
    onkeydown,
    settleFocus,
    /** @type {Child} */
    hint: sent ? `Sending your move: ${describeMove(live.view, sent)}…` : hint(live),
    /** @type {Child[]} */
    actions: [!sent && otherActions(live), mainAction(live)],
  };
}

/** @param {Table} live @param {Zone} zone @param {number} index @param {Child} face */
function cardButton(live, zone, index, face) {
  const { choice } = live;
  const attributes = { class: "held", tabindex: -1 };
  const flip = zone === "face_down" && choice.flip(index);
  if (flip) {
    return button(face, () => live.move(flip), {
      ...attributes,
      "aria-label": `Flip card ${index + 1}`,
    });
  }
  const dull = choice.isDull(zone, index);
  if (!choice.canPick(zone, index)) {
    const along = zone === "face_up" && goingAlong(choice).includes(index);
    return h("div.held", { "data-dull": dull, "data-along": along }, face);
  }
  const state = { "data-dull": dull, "aria-pressed": String(choice.isPicked(zone, index)) };
  return button(face, () => live.pick(zone, index), { ...attributes, ...state });
}

/** @type {(choice: Choice, move: Api.Move, zone: Zone, index: number, face: Child) => Child} */
function sentCard(choice, move, zone, index, face) {
  const leaving =
    zone === "face_down" ? move.slot === index : cardsUsed(choice, move)[zone].includes(index);
  return h("div.held", { "data-sent": leaving }, face);
}

/** The places of a move's cards. Two packs have each card twice, so the picked one comes first.
 * @param {Choice} choice @param {Api.Move} move */
function cardsUsed(choice, move) {
  const zones = /** @type {const} */ (["hand", "face_up"]);
  const places = zones
    .flatMap((zone) => choice.cards[zone].map((code, index) => ({ zone, code, index })))
    .sort((a, b) => +choice.isPicked(b.zone, b.index) - +choice.isPicked(a.zone, a.index));
  /** @type {Record<Zone, number[]>} */
  const used = { hand: [], face_up: [], face_down: [] };
  for (const code of move.cards ?? []) {
    const place = places.find((it) => it.code === code && !used[it.zone].includes(it.index));
    if (place) used[place.zone].push(place.index);
  }
  return used;
}

/** The face-up cards that the longest play would add to the picked cards of the hand.
 * @param {Choice} choice */
function goingAlong(choice) {
  const longest = choice.zone === "hand" && choice.longerPlays.at(-1);
  return longest ? cardsUsed(choice, longest).face_up : [];
}

/** This lies on the opponent's seat, far from the button that played the card.
 * @param {Table} live @param {Api.Seat} seat */
function targetButton(live, { seat, ...who }) {
  const name = labelled(who);
  const move = live.choice.target(seat);
  return (
    move &&
    button("Choose", () => live.move(move), { class: "target", "aria-label": `Choose ${name}` })
  );
}

/** @param {Table} live */
function hint({ choice, view }) {
  /** @param {Api.Move["type"]} type */
  const has = (type) => choice.all(type).length > 0;
  if (choice.swapping) return "Pick a card in your hand and one on the table to swap them.";
  if (goingAlong(choice).length) return "“All” adds face-up cards.";
  if (choice.picked.length) return null;
  if (has("match")) return "Quick: you drew a match.";
  if (has("cut_in")) return "Quick: you can cut in.";
  if (has("target") || has("choose")) return question(view)?.replace(/[^?]$/, "$&.");
  if (has("flip")) return "Flip a face-down card.";
  const takesCards = choice.all("pick_up")[0]?.cards;
  if (has("play")) {
    return `Pick your cards${takesCards ? ", to play them or to take them with the pile" : ""}.`;
  }
  if (takesCards) return "Nothing fits. Pick cards to take with the pile.";
  return has("pick_up") ? "Nothing fits." : null;
}

// A longer label would wrap on a phone, and shift the hand while the player is tapping it.
/** @param {Api.Move} move */
const briefly = ({ cards = [] }) => (cards.length > 2 ? `${cards.length} cards` : cardList(cards));

/** The last place in the row is always this button's, so that no other arrives under a finger.
 * @param {Table} live */
function mainAction(live) {
  const { choice, sent } = live;
  const move = choice.main;
  const label = choice.swapping ? "Ready" : move ? `Play ${briefly(move)}` : "Play";
  const offered = move && !sent;
  const attributes = { class: offered ? "main primary" : "main", disabled: !offered };
  return button(label, () => move && live.move(move), attributes);
}

/** @param {Table} live */
function otherActions(live) {
  const { choice, view } = live;
  /** @param {typeof button} kind @param {string} label @param {Api.Move} move */
  const offer = (kind, label, move) => kind(label, () => live.move(move), { key: label });
  const canPlay = choice.all("play").length > 0;
  const kind = canPlay ? button : primary;
  const { longerPlays: longer, pickUp } = choice;
  const rest = choice.picked.length ? [] : choice.untapped.filter((it) => !isOutOfTurn(it));
  const races = live.behind ? [] : choice.moves.filter(isOutOfTurn);
  return [
    races.map((it) =>
      offer(primary, `${it.type === "match" ? "Match" : "Cut in"} ${briefly(it)}`, it),
    ),
    longer.map((it) =>
      offer(button, `${it === longer.at(-1) ? "All" : "Play"} ${it.cards?.length}`, it),
    ),
    rest.map((it) => {
      const label = capital(describeMove(view, it));
      // There may be thirteen ranks to choose from, and a phone must show them all.
      const brief = { key: label, class: "rank-choice", "aria-label": label };
      return it.rank ? kind(rankSign(it.rank), () => live.move(it), brief) : offer(kind, label, it);
    }),
    pickUp && offer(kind, `Pick up ${view.pile.length + (pickUp.cards?.length ?? 0)}`, pickUp),
  ];
}

/** @param {KeyboardEvent & {currentTarget: Element}} event */
function onkeydown(event) {
  const cards = [...event.currentTarget.querySelectorAll("button")];
  const step = STEPS[event.key];
  const to = step
    ? (cards.findIndex((it) => it === event.target) + step) % cards.length
    : { Home: 0, End: -1 }[event.key];
  if (to == null) return;
  event.preventDefault();
  cards.at(to)?.focus();
  setTabStop(event.currentTarget);
}

/** Gives the focus to a card, if it is waiting on the near seat or the page for one.
 * @param {HTMLElement} near */
function settleFocus(near) {
  const stop = setTabStop(must(near.querySelector(".holding")));
  if (document.activeElement?.matches("main, .near")) {
    // Never focus an action button, or a key pressed a moment late would make a move.
    (stop?.hasAttribute("aria-pressed") ? stop : near).focus({ preventScroll: true });
  }
}

/** @param {Element} holding */
function setTabStop(holding) {
  const cards = [...holding.querySelectorAll("button")];
  const stop = cards.find((it) => it === document.activeElement) ?? cards[0];
  for (const it of cards) it.tabIndex = it === stop ? 0 : -1;
  return stop;
}
