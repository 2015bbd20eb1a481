// The options that the player has changed. They are kept when another rule set is chosen.

import { sameJson } from "../../house-rules.js";

/** A power for each rank, or a list of ranks. @typedef {Record<string, string | string[]>} ByRank */
/** @typedef {Record<string, unknown>} Options */

export const RANKS = [..."23456789TJQKAX"];

/** @param {unknown} value @returns {value is ByRank} */
const isByRank = (value) => typeof value === "object" && value != null && !Array.isArray(value);

/** The ranks stay in order, so that equal maps have equal JSON. An empty value drops its rank.
 * @param {ByRank} map @param {ByRank} changed */
export function withRanks(map, changed) {
  const entries = RANKS.map((it) => [it, changed[it] ?? map[it]]);
  return Object.fromEntries(entries.filter(([, it]) => it?.length));
}

export class Changes {
  /** @type {Options} A map holds only the ranks that were changed. */
  wishes = {};

  /** @param {Options} usual @param {Options} rules */
  constructor(usual, rules) {
    for (const [name, value] of Object.entries(rules)) this.set(usual, name, value);
  }

  /** @param {Options} usual @param {string} name @param {unknown} value */
  set(usual, name, value) {
    const base = usual[name];
    if (isByRank(value) && isByRank(base)) {
      const changed = RANKS.filter((rank) => !sameJson(value[rank], base[rank]));
      this.wishes[name] = Object.fromEntries(changed.map((rank) => [rank, value[rank] ?? ""]));
    } else {
      this.wishes[name] = sameJson(value, base) ? null : value;
    }
  }

  /** The options that then differ from this rule set's, in its order.
   * @param {Options} usual @returns {Api.RuleChanges & Options} */
  over(usual) {
    const entries = Object.entries(usual).map(([name, base]) => {
      const wish = this.wishes[name] ?? base;
      const value = isByRank(wish) && isByRank(base) ? withRanks(base, wish) : wish;
      return [name, sameJson(value, isByRank(base) ? withRanks(base, {}) : base) ? null : value];
    });
    return Object.fromEntries(entries.filter(([, value]) => value != null));
  }
}
