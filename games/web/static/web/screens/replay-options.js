// The moves that the viewed seat could make at a frame of a replay.

import { sameMove } from "/static/palace-client/index.js";
import { h } from "../dom.js";
import { panel } from "../widgets.js";
import { capital, count, describeMove, labelled } from "../words.js";

/** `next` is the log entry that follows this frame, and `decisions` are the seat's analysis.
 * @param {Api.Game} view @param {Api.LogEntry | undefined} next
 * @param {Api.Decision[]} [decisions] */
export function optionsPanel(view, next, decisions) {
  const title = "Possible moves";
  if (view.you == null) return panel(title, h("p.detail", "Choose a seat to see its moves."));
  const made = next?.seat === view.you && next.move;
  const decision = decisions?.find((it) => it.version === next?.version);
  const best = decision?.mistake && decision.best_move;
  /** @param {Api.Move} move */
  const row = (move) =>
    h(
      "li",
      h("span.grow", capital(describeMove(view, move))),
      best && sameMove(move, best) && h("span.badge", { "data-urgent": true }, "Best"),
      made && sameMove(move, made) && h("span.badge", "Chosen"),
    );
  const none = h("li.detail", h("bdi", labelled(view.seats[view.you])), " has no move here.");
  // The set-up has too many ways to list, and `options` has only the row as it was dealt.
  const swapping = view.options?.[0]?.type === "ready";
  const anyRow = h("li", `Put any ${count(view.rules.row_size, "card")} face up`);
  const listed = swapping ? [made, best].flatMap((it) => it || []) : (view.options ?? []);
  return panel(
    title,
    h(
      "ul.rows.options",
      { tabindex: 0, "aria-label": title },
      swapping && anyRow,
      view.options?.length ? listed.map(row) : none,
    ),
  );
}
