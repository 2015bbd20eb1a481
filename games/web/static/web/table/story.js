// A game's moves in words. Those that the stream did not bring are fetched from the log.

import { getAll } from "../api.js";
import { h, redraw } from "../dom.js";
import { button } from "../widgets.js";
import { describeEntry } from "../words.js";

/** @import { Help } from "./help.js" */

const RECAP_MOVES = 4; // Besides these latest, a recap has only the moves that touched the player.

export class Story {
  /** @type {Api.LogEntry[]} Version 1 is first. There are gaps while a fetch is under way. */
  entries = [];
  askedUpTo = 0;

  /** @param {Api.Game} view */
  async add(view) {
    const after = this.askedUpTo;
    this.askedUpTo = view.version;
    if (view.last_move) this.entries[view.version - 1] = view.last_move;
    if (view.version - after < 2) return;
    for (const entry of await getAll(`/games/${view.id}/moves`, { after })) {
      this.entries[entry.version - 1] = entry;
    }
    redraw();
  }
}

/** Every move up to this view, latest first. Pressing one says why it happened.
 * @param {Api.Game} view @param {Api.LogEntry[]} entries @param {Help} help */
export function moveList(view, entries, help) {
  /** @param {Api.LogEntry} entry */
  const line = (entry) =>
    h(
      "li",
      {
        key: entry.version,
        "data-new": view.you != null && entry.version > view.your_last_version,
      },
      button(
        [h("span.number", entry.version), h("span.grow", describeEntry(view, entry))],
        () => help.showWhy(view, [entry], entries),
        { class: "line", "aria-haspopup": "dialog" },
      ),
    );
  const lines = entries.slice(0, view.version).filter(Boolean).map(line).reverse();
  const attributes = { tabindex: 0, "aria-label": "Moves, latest first" };
  return h("ol.story", attributes, lines.length ? lines : h("li", "No moves yet."));
}

/** What has happened since the player's own last move, which ends with the view's `last_move`.
 * @param {Api.Game} view @param {Api.LogEntry[]} entries @param {Help} [help] */
export function recap(view, entries = [], help) {
  const { you, version, last_move: last } = view;
  /** @param {Api.LogEntry} entry */
  const setsBack = (entry) => entry.events.some((it) => it.seat === you && isSetback(it));
  const playing = you != null && view.status === "playing" && !view.seats[you].place;
  // The player's own move is told too if it went badly, as a failed flip does.
  const since = playing ? entries.slice(Math.max(view.your_last_version - 1, 0), version - 1) : [];
  /** @param {Api.LogEntry} entry */
  const recent = (entry) =>
    entry.version > Math.max(version - RECAP_MOVES, view.your_last_version) &&
    entry.move.type !== "ready";
  const told = since.filter(
    (it) => recent(it) || setsBack(it) || (it.seat === you && it.source !== "player"),
  );
  /** @param {Api.LogEntry} entry */
  const tell = (entry) => [h(setsBack(entry) ? "mark" : "span", describeEntry(view, entry)), " "];
  /** Preact calls a new `ref` function after each redraw.
   * @param {HTMLElement | null} box */
  const ref = (box) => void box?.toggleAttribute("data-long", box.scrollHeight > box.clientHeight);
  const why = () => last && help?.showWhy(view, [...told, last], entries);
  return h(
    "div.told",
    help && button("Rules", () => help.showRules(), { class: "aid" }),
    h(
      "p.recap",
      h("span.earlier", { tabindex: told.length ? 0 : null, ref }, told.map(tell)),
      h(
        "span.last-move",
        { "aria-live": "polite" },
        last && h(playing && setsBack(last) ? "mark" : "span", describeEntry(view, last)),
      ),
    ),
    help && button("Why?", why, { class: "aid", disabled: !last }),
  );
}

/** @param {Api.GameEvent} event */
const isSetback = (event) => ["picked_up", "skipped"].includes(event.type);
