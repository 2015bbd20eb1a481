// A table's whole rules, in the server's sentences.

import { h } from "./dom.js";
import { panel } from "./widgets.js";

export const RULEBOOK = "How this table plays";

/** @param {Api.RulebookRule[]} rules */
export const sentences = (rules) =>
  h(
    "ul.sentences",
    rules.map((rule) => h("li", rule.text)),
  );

/** @param {Api.Rulebook} book */
export const rulebookText = ({ sections }) =>
  h(
    "div.rulebook",
    sections.map(({ title, rules }) => [h("h3", title), sentences(rules)]),
  );

/** @param {Api.Rulebook} book */
export const rulebookPanel = (book) =>
  panel(
    RULEBOOK,
    h("a.detail", { href: "/learn" }, "Never played? Learn in a few minutes"),
    rulebookText(book),
  );
