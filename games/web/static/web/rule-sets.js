// What the server says about its rule sets and powers.

import { get } from "./api.js";
import { h } from "./dom.js";
import { must } from "./must.js";
import { capital, rankName, rankSign } from "./words.js";

/** @type {Api.RuleSetPage | undefined} */
let loaded;

const described = async () => (loaded ??= await get("/rule-sets"));

export const ruleSets = async () => (await described()).results;
export const ruleOptions = async () => (await described()).options;

/** @param {Api.RuleSet[]} sets @param {string} name */
export const ruleSet = (sets, name) => must(sets.find((set) => set.name === name));

/** For a `select`. @type {(sets: Api.RuleSet[]) => [string, string][]} */
export const ruleSetOptions = (sets) => sets.map(({ name }) => [name, capital(name)]);

/** @param {Pick<Api.RuleSet, "powers" | "second_powers">} described */
export function powerList({ powers, second_powers }) {
  /** @param {Api.Power} power */
  const item = ({ rank, power, description }) =>
    h(
      "li",
      h("span.rank", { role: "img", "aria-label": rankName(rank) }, rankSign(rank)),
      h("span", h("b", capital(power)), " ", description),
    );
  return h("ul.powers", [...powers, ...second_powers].map(item));
}
