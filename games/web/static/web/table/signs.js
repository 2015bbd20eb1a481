// What may go on the pile, from the view's `fits`, and the order of the ranks.

import { h } from "../dom.js";
import { demand, rankList, rankSign } from "../words.js";

/** @param {Api.Game} view */
export function signs(view) {
  const words = demand(view);
  return h(
    "div.signs",
    view.practice && h("span.sign", "Practice"),
    view.status === "playing" && [
      h("strong.demand", { "data-must": !words.startsWith("Any") && view.must_play }, words),
      view.inverted && h("span.sign", "Order inverted"),
      h("span.sign", view.direction === 1 ? "↻ Clockwise" : "↺ Anticlockwise"),
    ],
    view.status !== "finished" && ladder(view),
  );
}

/** @param {Api.Game} view */
function ladder({ order, wild, fits }) {
  /** @param {string} rank */
  const rung = (rank) => h("span", { "data-fits": fits.includes(rank) }, rankSign(rank));
  const wilds = wild.length ? ` Wild: ${rankList(wild)}.` : "";
  return h(
    "p.order",
    { role: "img", "aria-label": `Lowest to highest: ${rankList(order)}.${wilds}` },
    order.map(rung),
    wild.length > 0 && [h("i", "wild"), wild.map(rung)],
  );
}
