// The rulebook at the table: all of it, a tip for a move that is new, and why a move happened.

import { rulesOfEntry, rulesOfMove } from "/static/palace-client/index.js";
import { tell } from "../dialogs.js";
import { h } from "../dom.js";
import { RULEBOOK, rulebookText, sentences } from "../rulebook.js";
import { inBrowser } from "../storage.js";
import { button } from "../widgets.js";
import { describeEntry, inWords } from "../words.js";

const MOST_REMEMBERED = 200;

// A rule is remembered by its text, since the same code can read otherwise at another table.
const tipsRead = () => inBrowser.get("tips") ?? [];

/** @param {Api.RulebookRule[]} rules */
function markRead(rules) {
  const read = tipsRead();
  if (read === "off") return;
  inBrowser.set("tips", [...rules.map((it) => it.text), ...read].slice(0, MOST_REMEMBERED));
}

export class Help {
  /** @param {Api.Rulebook} book */
  constructor(book) {
    this.book = book;
  }

  showRules() {
    return tell(RULEBOOK, () => [
      rulebookText(this.book),
      tipsRead() === "off"
        ? button("Show tips again", () => inBrowser.set("tips", null))
        : button("Turn tips off", () => inBrowser.set("tips", "off")),
    ]);
  }

  /** @param {Api.Game} view @param {Api.LogEntry[]} asked @param {Api.LogEntry[]} log */
  showWhy(view, asked, log) {
    /** @param {Api.LogEntry} entry */
    const why = (entry) => [
      h("h3", describeEntry(view, entry)),
      sentences(rulesOfEntry(this.book, entry, log.slice(0, entry.version - 1).filter(Boolean))),
    ];
    return tell("Why?", () => h("div.rulebook", asked.toReversed().map(why)));
  }

  /** For each type of move on offer, its first rule that the player has not read.
   * @param {Api.Game} view */
  unread(view) {
    const read = tipsRead();
    /** @type {Map<string, Api.RulebookRule>} */
    const tips = new Map();
    if (read === "off") return tips;
    // The longest play goes first, as only that may go on into the face-up cards.
    for (const move of view.legal_moves.toSorted((a, b) => size(b) - size(a))) {
      const rule = rulesOfMove(this.book, view, move).find((it) => !read.includes(it.text));
      if (rule && !tips.has(move.type)) tips.set(move.type, rule);
    }
    return tips;
  }

  /** Making a move shows that its tip was read. One that went by unused is shown again.
   * @param {Api.Game} view @param {Api.Move} move */
  noteMade(view, move) {
    const rule = this.unread(view).get(move.type);
    if (rule) markRead([rule]);
  }

  /** @param {Api.Game} view */
  tip(view) {
    const tips = [...this.unread(view)];
    /** @param {[string, Api.RulebookRule]} tip */
    const line = ([type, { text }]) => h("p", h("b", inWords(type)), ": ", text);
    const read = () => markRead(tips.map(([, rule]) => rule));
    return tips.length > 0 && h("div.tip", h("div", tips.map(line)), button("Got it", read));
  }
}

/** @param {Api.Move} move */
const size = (move) => move.cards?.length ?? 0;
