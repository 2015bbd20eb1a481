// How a table differs from its rule set, in the server's sentences, and the player's saved rules.

import { Problem } from "/static/palace-client/index.js";
import { getAll, post, token } from "./api.js";
import { h } from "./dom.js";
import { must } from "./must.js";
import { powerList, ruleOptions, ruleSet, ruleSets } from "./rule-sets.js";
import { panel } from "./widgets.js";
import { capital, count } from "./words.js";

/** @typedef {Awaited<ReturnType<typeof ruleChoices>>[number]} RuleChoice */

export const savedRules = async () => (token.get() ? getAll("/me/rule-sets") : []);

/** @param {Api.SavedRuleSet} saved */
export const inBrief = ({ rule_set, differences }) =>
  `${capital(rule_set)}, with ${count(differences.length, "change")}`;

/** What a table can be opened with: the rule sets, and then the player's saved rules. */
export async function ruleChoices() {
  const [sets, saved] = await Promise.all([ruleSets(), savedRules()]);
  return [
    ...sets.map((set) => ({
      ...{ ...set, id: set.name, name: capital(set.name) },
      ...{ rule_set: set.name, changes: undefined },
    })),
    ...saved.map((it) => ({
      ...it,
      description: inBrief(it),
      changes: it.rules,
      rules: { ...ruleSet(sets, it.rule_set).rules, ...it.rules },
    })),
  ];
}

/** @param {RuleChoice[]} choices @param {{rules: string}} values */
export const chosenRules = (choices, { rules }) => must(choices.find((it) => it.id === rules));

/** @param {Api.RuleDifference[]} differences */
export const differenceList = (differences) =>
  h(
    "ul.differences",
    differences.map((it) => h("li", it.description)),
  );

/** Takes one of `ruleChoices`, or what `describeTable` gives. Saved rules list no `powers`.
 * @param {Partial<Omit<Api.DescribedRules, "rules">>} described @param {Child} title */
export const rulePanels = (
  { rule_set = "", differences = [], powers, second_powers = [] },
  title = "Powers",
) => [
  differences.length > 0 &&
    panel(
      "House rules",
      h("p.detail", `${capital(rule_set)}, except:`),
      differenceList(differences),
    ),
  powers && panel(title, powerList({ powers, second_powers })),
];

/** @param {unknown} one @param {unknown} other */
export const sameJson = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Puts the rules of a view or a preview in words. Only house rules need a call to the server.
 * @param {Api.Game | Api.Invite | Api.LeagueInvite} table */
export async function describeTable(table) {
  const { rule_set, rules } = table;
  const usual = ruleSet(await ruleSets(), rule_set);
  const given = new Map(Object.entries(rules));
  if (Object.entries(usual.rules).every(([name, it]) => sameJson(it, given.get(name))))
    return usual;
  const players =
    "seats" in table ? table.seats.length : "players" in table ? table.players : table.table_size;
  return post("/rule-sets/describe", { rule_set, rules, players });
}

/** Throws the error again. Where it names options as the API does, it now has their labels.
 * @param {unknown} error @returns {Promise<never>} */
export async function inPlainWords(error) {
  if (!(error instanceof Problem)) throw error;
  const faults = error.errors.filter(({ field }) => field.startsWith("rules/"));
  if (!faults.length) throw error;
  const labels = new Map((await ruleOptions()).map(({ name, label }) => [name, `“${label}”`]));
  for (const fault of faults) {
    fault.message = fault.message.replace(/\w+/g, (it) => labels.get(it) ?? it.replace("_", " "));
  }
  error.message = error.errors.map((it) => it.message).join(" ");
  throw error;
}
