// The front page: the player's games and ratings, a new game, quick match and open tables.

import { currentUser } from "../account.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { chosenRules, ruleChoices, rulePanels } from "../house-rules.js";
import { ruleSets } from "../rule-sets.js";
import { serviceMeta } from "../service.js";
import { card } from "../table/cards.js";
import { panel } from "../widgets.js";
import { capital, count, moment, NO_RATING } from "../words.js";
import { inbox } from "./inbox.js";
import { lastChoices, newGame } from "./new-game.js";
import { openTables } from "./open-tables.js";
import { quickMatch } from "./quick-match.js";

const SHOWN_OFF = ["TD", "JC", "QH", "KS", "XR"];

export async function home() {
  const [sets, user, meta] = await Promise.all([ruleSets(), currentUser(), serviceMeta()]);
  const [choices, profile, away] = await Promise.all([
    ruleChoices(),
    user && get(`/users/${user.id}`),
    user && get("/me/away"),
  ]);
  const [games, tables] = [user && inbox(user), openTables()];
  // The two forms share this, so that a name is typed only once.
  const values = lastChoices(meta, choices, user);
  const quick = quickMatch(values, sets, user, meta);
  function rules() {
    const chosen = chosenRules(choices, values);
    return rulePanels(chosen, ["Powers in ", h("bdi", chosen.name)]);
  }
  return () => [
    hero(tables.shortcut()),
    h(
      "div.columns.front",
      h("div.stacked", away?.until && onHoliday(away.until), games?.()),
      newGame(values, choices, user, meta),
      h("div.stacked", quick(), tables.draw(), leagues(), profile && ratings(profile), rules()),
    ),
  ];
}

const leagues = () =>
  panel(
    "For a club",
    h("p.detail", "Play rounds at many tables, with standings."),
    h("a.button", { href: "/leagues" }, "Leagues"),
  );

/** @param {string} until */
const onHoliday = (until) =>
  panel(
    "You are on holiday",
    h("p", `It lasts until ${moment(until)}, unless you make a move.`),
    h("a.detail", { href: "/account" }, "Change it"),
  );

/** @param {Child} shortcut */
function hero(shortcut) {
  const fan = SHOWN_OFF.map((code, n) => h("div", { "--n": n - 2 }, card(code)));
  return h(
    "div.hero",
    h(
      "div",
      h("h1", "Don’t be the last one holding cards."),
      h(
        "p",
        "Beat the pile or pick it up. Play your hand, then your face-up cards, then the three you have never seen.",
      ),
      h("div.row", h("a.button", { href: "/learn" }, "Learn to play"), shortcut),
    ),
    h("div.spread", { "aria-hidden": "true" }, fan),
  );
}

/** @param {Api.Profile} profile */
function ratings({ rule_sets }) {
  /** @param {Api.Standing} standing */
  const row = ({ rule_set, games, wins, losses, rating }) =>
    h(
      "li",
      h(
        "span.grow",
        capital(rule_set),
        h("span.detail", `${count(games, "game")}: ${wins} won, ${losses} lost`),
      ),
      rating == null ? h("span.detail", "Not rated yet") : h("b.rating", rating),
    );
  const played = rule_sets.filter((it) => it.games > 0 || it.rating != null);
  return panel(
    "Your rating",
    played.length
      ? h("ul.rows", played.map(row))
      : h("p.detail", NO_RATING),
  );
}
