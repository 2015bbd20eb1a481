// One league: its standings, its tables, and what the player can do in it.

import { currentUser } from "../../account.js";
import { explainHidden, onScreen, palace } from "../../api.js";
import { confirmed } from "../../dialogs.js";
import { h, redraw } from "../../dom.js";
import { gameId } from "../../links.js";
import { must } from "../../must.js";
import { DeadEnd, go, screenSignal, setTitle } from "../../navigation.js";
import { button, linkToCopy, panel, primary, scores } from "../../widgets.js";
import { labelled } from "../../words.js";
import { tables } from "./tables.js";
import { hasEnded, leagueTerms, progress } from "./words.js";

/** @import { League } from "/static/palace-client/league.js" */

const closed = () =>
  new DeadEnd(
    "This league is not open to you",
    "Ask its organiser for the link. If you are in it already, use the browser or the account that you joined with.",
  );

/** @param {string} link */
export async function league(link) {
  const screen = screenSignal();
  const explain = explainHidden(closed);
  const [it, user] = await Promise.all([
    palace.openLeague(gameId(link), onScreen()).catch(explain),
    currentUser(),
  ]);
  screen.throwIfAborted();
  screen.addEventListener("abort", it.subscribe(redraw, explain));
  setTitle("League");
  const { id } = must(user);
  return () =>
    h(
      "div.columns",
      h("div.stacked", heading(it, id), standings(it, id)),
      h("div.stacked", tables(it.view, id)),
    );
}

/** @param {League} it @param {string} you */
function heading(it, you) {
  const { view } = it;
  const organising = view.organiser === you;
  const own = view.standings.find((row) => row.user === you);

  async function leave() {
    const detail = "A game that is running goes on. You can join again for a later round.";
    if (!(await confirmed("Leave this league?", detail, "Leave"))) return;
    if (!(await it.leave(onScreen()))) go("/leagues");
  }

  async function cancel() {
    const detail = "No more rounds are dealt. Games that are running go on.";
    if (await confirmed("Cancel this league?", detail, "Cancel the league"))
      await it.cancel(onScreen());
  }

  return h(
    "section.panel",
    h("h1", h("bdi", view.name)),
    h("p", { role: "status" }, progress(view)),
    h("p.detail", leagueTerms(view)),
    !hasEnded(view) && [
      own?.active === false && h("p", "You are out of later rounds until you join again."),
      linkToCopy("Invite link", view.invite_url),
      h(
        "div.row",
        organising &&
          view.status === "open" &&
          primary("Start", () => it.start(onScreen()), { disabled: view.entrants < 2 }),
        own?.active
          ? button("Leave", leave)
          : button(own ? "Join again" : "Join", () => it.join(onScreen())),
        organising && button("Cancel the league", cancel),
      ),
    ],
  );
}

/** @param {number} points */
const rounded = (points) => points.toLocaleString([], { maximumFractionDigits: 2 });

/** @param {League} it @param {string} you */
function standings(it, you) {
  const { view } = it;
  const mayRemove = view.organiser === you && !hasEnded(view);

  /** @param {string} user @param {string} name */
  async function remove(user, name) {
    const detail = "They will not be able to join this league again.";
    if (await confirmed(`Remove ${name}?`, detail, "Remove")) await it.kick(user, onScreen());
  }

  /** @param {Api.LeagueStanding} entrant */
  function row({ rank, user, active, games, points, opponents_points, ...who }) {
    const name = labelled(who);
    const shown = h("bdi", name);
    return h(
      "tr",
      { "aria-current": user === you },
      h(
        "th",
        { scope: "row" },
        h("span.number", rank),
        mayRemove && user && user !== you
          ? button(shown, () => remove(user, name), {
              class: "author",
              "aria-label": `Remove ${name}`,
            })
          : shown,
        !active && " (out)",
      ),
      [games, points, opponents_points].map((value) => h("td", rounded(value))),
    );
  }

  return panel(
    "Standings",
    scores(["Player", "Games", "Points", "Tie-break"], view.standings.map(row)),
    h(
      "p.detail",
      "A game gives the share of your opponents that you beat. Their points break a tie.",
      mayRemove && " Press a name to remove that entrant.",
    ),
  );
}
