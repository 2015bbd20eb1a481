// Cards, moves and times in English.

import { ownSeat } from "./seats.js";

/** @import * as Api from "../types/api.js" */
/** @typedef {Record<string, string | undefined>} Words */
/** @typedef {Pick<Api.GameSummary, "you" | "seats">} Seating */

/** @type {Words} */
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace", X: "joker" };
/** @type {Words} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Words} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {[string, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];
/** @type {Words} */
const LAID = { match: "matched", cut_in: "cut in with", chance: "took a chance on" };
/** @type {Words} */
const SOURCES = { timeout: "Out of time: ", autopilot: "On autopilot: " };

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
/** @param {number} place */
export const ordinal = (place) => place + (["st", "nd", "rd"][place - 1] ?? "th");
/** @param {string} rank */
export const rankName = (rank) => RANKS[rank] ?? rank;
/** @param {string[]} ranks */
export const rankList = (ranks) => ranks.map(rankName).join(", ");
/** @param {string} rank */
export const rankIndex = (rank) => (rank === "T" ? "10" : rank);
/** @param {string} rank */
export const rankSign = (rank) => (rank === "X" ? "★" : rankIndex(rank));
/** The name of a seat or a user, marked if it is a bot account's.
 * @param {{name: string | null, bot?: string | boolean | null}} someone */
export const labelled = ({ name, bot }) =>
  bot === true || bot === "external" ? `${name} (bot)` : (name ?? "");
/** @param {Seating} view @param {number} seat */
export const nameOf = (view, seat) => (seat === view.you ? "You" : labelled(view.seats[seat]));
/** @param {Api.Invite | null | undefined} table */
export const hostOf = (table) =>
  table?.host_name ? labelled({ name: table.host_name, bot: table.host_bot }) : null;

/** @param {Seating} game */
export function opponentNames({ seats, you }) {
  const others = seats.filter(({ seat, name }) => name != null && seat !== you);
  return others.map(labelled).join(", ") || "Nobody yet";
}

/** The power of a card at this table, if it has one.
 * @param {Api.Game} view @param {string | null} [card] */
export const powerOf = (view, card) =>
  card ? view.rules.powers[card[0]]?.replaceAll("_", " ") : undefined;

/** @param {string} card */
export function cardName([rank, suit]) {
  if (rank === "X") return suit === "R" ? "red joker" : "black joker";
  return `${rankName(rank)} of ${SUITS[suit]}`;
}

/** @param {string} suit */
export const suitSign = (suit) => SYMBOLS[suit] ?? "";

/** @param {string[]} cards */
export const cardList = (cards) =>
  cards
    .map(([rank, suit]) => (rank === "X" ? "Joker" : rankIndex(rank) + suitSign(suit)))
    .join(" ");

/** In its two largest units, as one alone would make 36 hours "2 days" or "1 day".
 * @param {number} seconds */
export function duration(seconds) {
  seconds = seconds < 3540 ? Math.max(0, Math.round(seconds)) : 60 * Math.ceil(seconds / 60);
  const at = UNITS.findIndex(([, size]) => Math.max(seconds, 1) >= size);
  const [[unit, size], [lesser, lesserSize] = [unit, size]] = UNITS.slice(at);
  const rest = Math.floor((seconds % size) / lesserSize);
  return count(Math.floor(seconds / size), unit) + (rest ? ` ${count(rest, lesser)}` : "");
}

/** What may go on the pile, such as "9 or higher, no 10".
 * @param {Api.Game} view */
export function demand({ to_beat_rank, must_play, order, wild, fits }) {
  const all = [...order, ...wild];
  const top = to_beat_rank ?? "";
  if (fits.length && !order.includes(top) && 2 * fits.length < all.length) {
    return `Only ${rankList(fits)}`;
  }
  const at = order.indexOf(top);
  /** @type {Record<string, string[] | undefined>} */
  const sides = { higher: order.slice(at), lower: order.slice(0, at + 1) };
  const inOrder = sides[must_play] ?? order;
  const besides = order.filter((rank) => fits.includes(rank) && !inOrder.includes(rank));
  const barred = [...inOrder, ...wild].filter((rank) => !fits.includes(rank));
  const any = all.every((rank) => fits.includes(rank) || barred.includes(rank));
  return [
    any ? "Any card" : `${capital(rankName(top))} or ${must_play}`,
    !any && besides.length && `or ${rankList(besides)}`,
    barred.length && `no ${rankList(barred)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Api.Game | Api.GameSummary} game */
function noResult(game) {
  if (game.abandoned) return "Abandoned";
  return game.void && !game.practice ? "No result" : null;
}

/** How the game ended for the player, such as "You won!". Null while it goes on for them.
 * @param {Api.Game} view */
export function outcome(view) {
  const [place, none] = [ownSeat(view)?.place, noResult(view)];
  if (none) return none;
  if (place === view.seats.length) return "You lost";
  if (place) return place === 1 ? "You won!" : `You came ${ordinal(place)}`;
  return view.loser == null ? null : `${nameOf(view, view.loser)} lost`;
}

/** Where a game of the inbox stands for the player, such as "Your turn" or "2nd".
 * @param {Api.GameSummary} game */
export function progress(game) {
  const [seat, none] = [ownSeat(game), noResult(game)];
  if (none) return none;
  if (seat?.place) return seat.place === game.seats.length ? "Lost" : ordinal(seat.place);
  if (seat?.stand_in) return "A bot stands in";
  if (game.needs_you) return "Your turn";
  return game.status === "lobby" ? "In the lobby" : "Waiting";
}

/** @type {Words} */
const QUESTIONS = {
  victim: "Choose who picks up the pile",
  next_player: "Choose who moves next",
  rank: "Choose the rank that it stands for",
  high_or_low: "Must the next card be higher or lower?",
};

/** What the player must answer now, if anything.
 * @param {Api.Game} view */
export const question = (view) =>
  view.question && view.my_turn ? (QUESTIONS[view.question] ?? "Choose") : null;

/** A move of a type that is unknown here is told by its type and its values.
 * @param {Seating | undefined} view @param {Api.Move} move */
export function describeMove(view, move) {
  const verb = move.type === "chance" ? "take a chance" : move.type.replaceAll("_", " ");
  if (move.cards) return `${verb} ${verb.includes(" ") ? "with " : ""}${cardList(move.cards)}`;
  if (move.face_up) return `put ${cardList(move.face_up)} face up`;
  if (move.type === "target") return `name ${view ? labelled(view.seats[move.seat]) : "a player"}`;
  if (move.type === "flip") return verb;
  if (move.must_play) return `say ${move.must_play}`;
  const values = Object.entries(move)
    .filter(([name, value]) => !["type", "version"].includes(name) && value != null)
    .map(([name, value]) => (name === "rank" ? rankName(`${value}`) : `${value}`));
  return [verb, ...values].join(" ").replaceAll("_", " ");
}

/** Whether whoever this move named had to take the pile.
 * @param {Api.LogEntry} entry */
const takesRevenge = ({ events }) =>
  events.some(({ reason }) => reason === "vengeance" || reason === "attack");

/** @param {Seating} view @param {Api.LogEntry} entry */
export function describeEntry(view, entry) {
  const sentences = entry.events.map((event) => describeEvent(view, entry, event)).filter(Boolean);
  return (SOURCES[entry.source] ?? "") + sentences.map((sentence) => `${sentence}.`).join(" ");
}

/** @param {Seating} view @param {Api.LogEntry} entry @param {Api.GameEvent} event */
function describeEvent(view, entry, event) {
  const who = event.seat == null ? null : nameOf(view, event.seat);
  const cards = event.cards && cardList(event.cards);
  switch (event.type) {
    case "ready":
      return `${who} put ${cards} face up`;
    case "started":
      return `${who} ${who === "You" ? "play" : "plays"} first`;
    case "played":
      if (event.zone === "face_down") return `${who} flipped ${cards}`;
      return `${who} ${LAID[entry.move.type] ?? "played"} ${cards}`;
    case "drew":
      return cards && `${who} drew ${cards}`;
    case "flip_failed":
      return `${who} flipped ${cards ?? "a card"}, which did not fit`;
    case "chance_failed":
      return `${who} took a chance on ${cards ?? "a card"}, which did not fit`;
    case "picked_up":
      return `${who} picked up ${count(event.count, "card")}`;
    case "burned":
      if (event.reason === "vengeance") return null;
      if (event.reason === "attack") return `The attack ended, and ${cards} left the game`;
      return event.reason === "four_of_a_kind"
        ? "Four of a kind burned the pile"
        : "The pile burned";
    case "skipped":
      return `${who} ${who === "You" ? "were" : "was"} skipped`;
    case "targeted": {
      const [by, whom] = [nameOf(view, entry.seat), who === "You" ? "you" : who];
      return takesRevenge(entry) ? `${by} took revenge on ${whom}` : `${by} gave ${whom} the turn`;
    }
    case "chose":
      return `${who} said ${event.rank ? rankName(event.rank) : event.must_play}`;
    case "reversed":
      return "Play changed direction";
    case "inverted":
      return event.on ? "The order turned over" : "The order turned back";
    case "resigned":
      return entry.source === "timeout" ? `${who} missed too many turns` : `${who} resigned`;
    case "went_out":
      return `${who} went out ${ordinal(event.place)}`;
    case "finished":
      return `${who} lost`;
    default:
      return null; // A newer server may send event types that are unknown here.
  }
}
