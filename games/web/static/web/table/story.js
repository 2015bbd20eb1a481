// The latest moves in words. Any that the stream skipped are fetched from the log.

import { getAll } from "../api.js";
import { h } from "../dom.js";
import { describeEntry } from "../words.js";

const LENGTH = 30;

export class Story {
  entries = new Map();
  askedUpTo = 0;

  /** Resolves to true if it had to fetch, so that the story needs drawing again. */
  async add(view) {
    const after = Math.max(this.askedUpTo, view.version - LENGTH);
    this.askedUpTo = view.version;
    if (view.last_move) this.entries.set(view.version, view.last_move);
    if (view.version - after < 2) return false;
    const missed = await getAll(`/games/${view.id}/moves`, { after });
    for (const entry of missed) this.entries.set(entry.version, entry);
    return true;
  }

  list(view) {
    const latest = Array.from({ length: LENGTH }, (_, back) =>
      this.entries.get(view.version - back),
    );
    const line = (entry) =>
      h("li", { "data-new": entry.version > view.your_last_version }, describeEntry(view, entry));
    const lines = view.version ? latest.filter(Boolean).map(line) : h("li", "No moves yet.");
    return h("ol.story", { tabindex: 0, "aria-label": "Moves, latest first" }, lines);
  }
}
