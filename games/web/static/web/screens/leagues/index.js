// /leagues: the player's leagues, and the form that opens one.

import { currentUser, nameField, signIn } from "../../account.js";
import { getAll, onScreen, palace } from "../../api.js";
import { h } from "../../dom.js";
import { checkbox, field, form, numbers, select, submitButton } from "../../forms.js";
import { chosenRules, inPlainWords, ruleChoices } from "../../house-rules.js";
import { go, setTitle } from "../../navigation.js";
import { serviceMeta } from "../../service.js";
import { nameAndDetails, panel } from "../../widgets.js";
import { count } from "../../words.js";
import { blameName, clockFields, clockSelect, isSlow, lengthRadios } from "../table-fields.js";
import { league } from "./league.js";
import { progress } from "./words.js";

/** @import { RuleChoice } from "../../house-rules.js" */

/** @param {string} [id] */
export async function leagues(id) {
  if (id) return league(id);
  setTitle("Leagues");
  const [user, meta, choices] = await Promise.all([currentUser(), serviceMeta(), ruleChoices()]);
  const own = user ? await getAll("/me/leagues") : [];
  const drawForm = newLeague(user, meta, choices);
  return () => [
    h("div.title", h("h1", "Leagues")),
    h(
      "div.columns",
      panel(
        "Your leagues",
        own.length
          ? h("ul.rows", own.map(row))
          : h("p.detail", "None yet. Open one and share its link, or follow a link that you got."),
      ),
      drawForm(),
    ),
  ];
}

/** @param {Api.LeagueSummary} it */
function row(it) {
  const detail = `${progress(it)} · ${count(it.entrants, "entrant")}`;
  const link = h("a", { href: `/leagues/${it.id}` }, nameAndDetails(it.name, detail));
  return h("li", { key: it.id }, link);
}

/** Returns a function that draws the form.
 * @param {Api.User | null} user @param {Api.Meta} meta @param {RuleChoice[]} choices */
function newLeague(user, meta, choices) {
  const values = {
    ...{ name: user?.name, league: "", rounds: 5, table_size: 4, rules: choices[0].id },
    ...{ clock: "daily", starting_autopilot: "plan", play: true, rated: false },
  };
  const chosen = () => chosenRules(choices, values);

  async function submit() {
    const { name, league, rounds, table_size, clock, starting_autopilot, play, rated } = values;
    const { rule_set, changes } = chosen();
    await signIn(user, name);
    const terms = {
      ...{ name: league, rounds, table_size, play, rule_set, rules: changes },
      ...clockFields(clock),
      starting_autopilot: isSlow(clock, meta) ? starting_autopilot : null,
      rated: rated && !changes,
    };
    const made = palace.createLeague(terms, onScreen());
    go(`/leagues/${(await made.catch(inPlainWords).catch(blameName("league"))).id}`);
  }

  return () =>
    form(
      { class: "panel", "aria-label": "New league", values, submit },
      h("h2", "New league"),
      nameField(),
      field("Name of the league", "league", { autocomplete: "off" }),
      h(
        "div.fields",
        select("Rounds", "rounds", numbers(1, meta.limits.league_rounds)),
        select("Seats at a table", "table_size", numbers(2, meta.limits.league_table_size)),
      ),
      select(
        "Rules",
        "rules",
        choices.map((it) => [it.id, it.name]),
        { hint: chosen().description },
      ),
      clockSelect(values.clock, meta),
      isSlow(values.clock, meta) && lengthRadios("How long should a round take?"),
      checkbox("I play too", "play"),
      !chosen().changes && checkbox("Rated, and closed to bots", "rated"),
      submitButton("Open the league"),
    );
}
