// Public tables to join or watch.

import { get } from "../api.js";
import { h } from "../dom.js";
import { repeat } from "../repeat.js";
import { button, nameAndDetails, panel } from "../widgets.js";
import { count, hostOf, terms } from "../words.js";

const [STEP, MOST] = [5, 200];
const REFRESH_SECONDS = 15;

/** The newest tables that have one of some statuses. A refresh keeps as many as are on show. */
class Listing {
  /** @type {Api.PublicTable[]} */
  tables = [];
  limit = STEP;
  hasMore = false;

  /** @param {string} title @param {string[]} statuses */
  constructor(title, statuses) {
    this.title = title;
    this.statuses = statuses;
  }

  async load() {
    const { limit } = this;
    const pages = await Promise.all(
      this.statuses.map((status) => get("/tables", { status, limit })),
    );
    if (limit !== this.limit) return;
    const all = pages.flatMap((page) => page.results);
    const once = [...new Map(all.map((table) => [table.id, table])).values()];
    once.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
    this.tables = once.slice(0, limit);
    this.hasMore = limit < MOST && (once.length > limit || pages.some((page) => page.next));
  }

  draw() {
    const more = () => {
      this.limit = Math.min(2 * this.limit, MOST);
      return this.load();
    };
    const label = { "aria-label": `More: ${this.title}` };
    return (
      this.tables.length > 0 &&
      panel(
        this.title,
        h("ul.rows.tables", this.tables.map(row)),
        this.hasMore && button("More", more, label),
      )
    );
  }
}

export function openTables() {
  const lists = [
    new Listing("Open tables", ["lobby"]),
    new Listing("Games to watch", ["setup", "playing"]),
  ];
  repeat(REFRESH_SECONDS, () => Promise.all(lists.map((it) => it.load())));
  function jump() {
    const first = document.querySelector(".tables a");
    first?.closest(".panel")?.scrollIntoView();
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
  return {
    draw: () => lists.map((it) => it.draw()),
    /** On a phone the lists are far down the page. */
    shortcut: () => lists.some((it) => it.tables.length) && button("Public tables", jump),
  };
}

/** @param {Api.PublicTable} table */
function row(table) {
  return h(
    "li",
    { key: table.id },
    h(
      "a",
      { href: `/game/${table.id}` },
      nameAndDetails(table.name ?? hostOf(table) ?? "A table", terms(table)),
      h("span.badge", table.open_seats ? count(table.open_seats, "open seat") : "Watch"),
    ),
  );
}
