// A league's games: this round's, and then those of each earlier one.

import { h } from "../../dom.js";
import { range } from "../../forms.js";
import { panel } from "../../widgets.js";
import { labelled } from "../../words.js";

/** @param {Api.League} view @param {string} you */
export function tables(view, you) {
  const names = new Map(view.standings.map((row) => [row.user, labelled(row)]));
  /** @param {string[]} users */
  const list = (users) => users.map((user, at) => [at > 0 && ", ", h("bdi", names.get(user))]);

  /** @param {Api.LeagueTable} table */
  function row({ game, status, users, still_in, winner }) {
    const over = status === "finished";
    const news = [
      winner && ["Won by ", list([winner]), ". "],
      !over && (still_in.length < users.length ? ["Still in: ", list(still_in)] : "Playing"),
    ];
    return h(
      "li",
      { key: game },
      h(
        "a",
        { href: over ? `/replay/${game}` : `/game/${game}` },
        h("span.grow", list(users), h("span.detail", news)),
        h("span.badge", over ? "Replay" : still_in.includes(you) ? "Play" : "Watch"),
      ),
    );
  }

  /** The player's own table comes first. @param {number} round */
  function rowsOf(round) {
    const all = view.tables.filter((table) => table.round === round);
    all.sort((a, b) => +b.users.includes(you) - +a.users.includes(you));
    return h("ul.rows", all.map(row));
  }

  if (!view.round) return panel("Tables", h("p.detail", "They are dealt when the league starts."));
  const earlier = range(1, view.round - 1).reverse();
  return [
    panel(`Round ${view.round}`, rowsOf(view.round)),
    earlier.length > 0 &&
      panel(
        "Earlier rounds",
        earlier.map((it) => h("details", { key: it }, h("summary", `Round ${it}`), rowsOf(it))),
      ),
  ];
}
