// Finds the sentences of a table's rulebook that explain a move on offer, or a line of the log.

import { rankOf } from "./moves.js";
import { ownSeat } from "./seats.js";

/** @import * as Api from "../types/api.js" */

const EVERYDAY = ["play", "play_several", "fits", "draw"];

/** Where a move takes its cards from. The section `last_cards` is only about those on the table.
 * @typedef {{type: string, hand: boolean, faceUp: boolean}} Use */

/** @param {Api.Rulebook} book @param {Use} use */
function relevant({ sections }, { type, hand, faceUp }) {
  const early = ["play", "pick_up"].includes(type) && !faceUp;
  /** @param {Api.RulebookRule} rule */
  const applies = ({ code }) => (hand ? code !== "face_up" : !code.startsWith("hand_with_face_up"));
  const about = sections.filter(({ id }) => !(early && id === "last_cards"));
  // The rules for the last cards are the exceptions, so they go first.
  about.sort((a, b) => +(b.id === "last_cards") - +(a.id === "last_cards"));
  return about.flatMap(({ rules }) => rules.filter(applies));
}

/** The rules that explain one of the view's `legal_moves`.
 * @param {Api.Rulebook} book @param {Api.Game} view @param {Api.Move} move */
export function rulesOfMove(book, view, { type, cards = [] }) {
  const held = ownSeat(view)?.hand_count ?? 0;
  const use = { type, hand: held > 0, faceUp: cards.length > held };
  return relevant(book, use).filter((rule) => rule.moves.some((it) => it === type));
}

/** @param {Api.LogEntry} entry */
const ranksLaid = ({ events }) =>
  events.flatMap((it) => {
    if (it.type === "chose") return it.rank ?? [];
    return it.type === "played" || it.type.endsWith("_failed") ? (it.cards ?? []).map(rankOf) : [];
  });

/** The rank that these moves left on top of the pile, if they left one.
 * @param {Api.LogEntry[]} entries */
function topAfter(entries) {
  const events = entries.flatMap((entry) => entry.events);
  const last = events
    .filter((it) => it.rank || ["played", "picked_up", "burned"].includes(it.type))
    .pop();
  return last?.type === "played" ? last.cards?.map(rankOf)[0] : last?.rank;
}

/** The rules that say why a line of the log happened, the most particular first. With the
 * `earlier` lines, they include the power of the card that lay on the pile.
 * @param {Api.Rulebook} book @param {Api.LogEntry} entry @param {Api.LogEntry[]} [earlier] */
export function rulesOfEntry(book, entry, earlier = []) {
  const { move, events } = entry;
  const zones = events.map((it) => it.zone);
  const laid = ranksLaid(entry);
  const faceUp = zones.includes("face_up") || (move.type === "pick_up" && Boolean(move.cards));
  const ranks = [...laid, topAfter(earlier)];
  /** @param {Api.RulebookRule} rule */
  const namesAnEvent = (rule) =>
    events.some(
      ({ type, reason }) =>
        rule.events.some((it) => it === type) &&
        (!reason || !rule.reasons.length || rule.reasons.includes(reason)),
    );
  /** @param {Api.RulebookRule} rule */
  const namesTheMove = (rule) => rule.moves.some((it) => it === move.type);
  /** @param {Api.RulebookRule} rule */
  const explains = (rule) =>
    rule.rank
      ? ranks.includes(rule.rank) || (!laid.length && namesAnEvent(rule))
      : namesTheMove(rule) || namesAnEvent(rule);
  const rules = relevant(book, { type: move.type, hand: zones.includes("hand"), faceUp });
  /** @param {Api.RulebookRule} rule */
  const order = (rule) => (rule.rank ? 0 : EVERYDAY.includes(rule.code) ? 2 : 1);
  return rules.filter(explains).sort((a, b) => order(a) - order(b));
}
