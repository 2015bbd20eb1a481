// The form that opens a table.

import { nameField, signIn } from "../account.js";
import { post } from "../api.js";
import { h } from "../dom.js";
import { checkbox, field, form, numbers, radios, select, submitButton } from "../forms.js";
import { chosenRules, inPlainWords } from "../house-rules.js";
import { go } from "../navigation.js";
import { botLevels } from "../service.js";
import { inBrowser } from "../storage.js";
import { blameName, clockFields, clockSelect, isSlow, lengthRadios } from "./table-fields.js";

/** @import { RuleChoice } from "../house-rules.js" */
/** @typedef {Omit<typeof DEFAULTS, "clock"> & {clock: string | number}} Kept */
/** @typedef {Kept & {invite: string[], name?: string, table?: string,
 *   quick_rules?: string, quick_clock?: string}} Values */

const DEFAULTS = {
  rules: "", // The id of one of `ruleChoices`.
  friends: 0,
  bots: 2,
  level: "normal",
  pace_seconds: 1.5,
  clock: "daily", // The name of a clock, or the seconds of a turn.
  starting_autopilot: "plan",
  stand_in: true,
  public: false,
};
/** @type {[number, string][]} */
const PACES = [
  [0, "Instant"],
  [0.8, "Brisk"],
  [1.5, "Steady"],
  [3, "Slow"],
];
const LEAST_PACE_FOR_A_RACE = 1.5;

const stored = () => ({ ...DEFAULTS, ...inBrowser.get("new-game") });

/** @param {Api.Meta} meta */
export const lastLevel = (meta) =>
  botLevels(meta).find(([level]) => level === stored().level)?.[0] ?? DEFAULTS.level;

/** The form as it was left, in this browser.
 * @param {Api.Meta} meta @param {RuleChoice[]} choices @param {Api.User | null} user
 * @returns {Values} */
export function lastChoices(meta, choices, user) {
  const { id } = choices.find((it) => it.id === stored().rules) ?? choices[0];
  return { ...stored(), rules: id, level: lastLevel(meta), invite: [], name: user?.name };
}

/** @param {number} number */
const orNone = (number) => number || "None";

/** Only what the server would accept and use is offered, so some fields depend on others.
 * @param {Values} values @param {RuleChoice[]} choices @param {Api.User | null} user
 * @param {Api.Meta} meta */
export function newGame(values, choices, user, meta) {
  const { min_players, max_players } = meta.limits;
  const chosen = chosenRules(choices, values);
  const [fewest, most] = [min_players, max_players].map((seats) => seats - 1 - values.friends);
  // A quicker bot would move before a person could play out of turn.
  const leastPace = chosen.rules.match_drawn || chosen.rules.cut_in ? LEAST_PACE_FOR_A_RACE : 0;
  values.bots = Math.min(Math.max(values.bots, fewest), most);
  values.pace_seconds = Math.max(values.pace_seconds, leastPace);

  const takesDays = values.friends > 0 && isSlow(values.clock, meta);

  function change() {
    const kept = Object.entries(values).filter(([name]) => name in DEFAULTS);
    inBrowser.set("new-game", Object.fromEntries(kept));
  }

  /** @param {Values} values */
  async function submit({ name, table, invite, friends, bots, level, clock, ...more }) {
    await signIn(user, name);
    const { id } = await post("/games", {
      ...{ rule_set: chosen.rule_set, rules: chosen.changes, public: more.public, invite },
      ...clockFields(clock),
      name: (friends && table?.trim()) || null,
      on_absence: friends && more.stand_in ? "stand_in" : null,
      starting_autopilot: takesDays ? more.starting_autopilot : null,
      players: 1 + friends + bots,
      bots: Array(bots).fill(level),
      pace_seconds: bots ? more.pace_seconds : null,
    })
      .catch(inPlainWords)
      .catch(blameName("table"));
    go(`/game/${id}`);
  }

  const paces = PACES.filter(([seconds]) => seconds >= leastPace);
  const back = values.invite.length ? "?for=friends" : "";
  const ownRules = `/rules${chosen.changes ? `/${chosen.id}` : ""}${back}`;
  return form(
    { class: "panel", "aria-label": "New game", values, change, submit },
    h("h2", "New game"),
    nameField(),
    radios(
      "Rules",
      "rules",
      choices.map((it) => [it.id, it.name, it.description]),
    ),
    h(
      "a.detail",
      { href: ownRules },
      chosen.changes ? "Change these rules" : "Make your own rules",
    ),
    h(
      "div.fields",
      select("Friends", "friends", numbers(values.invite.length, max_players - 1, orNone)),
      select("Bots", "bots", numbers(Math.max(0, fewest), most, orNone)),
      values.bots > 0 && [
        select("Bot level", "level", botLevels(meta)),
        select("Bot pace", "pace_seconds", paces),
      ],
    ),
    values.bots > 0 &&
      leastPace > 0 &&
      h("p.detail", "These rules let you play out of turn, so the bots leave you time for it."),
    clockSelect(values.clock, meta),
    takesDays && lengthRadios("How long should the game take?"),
    values.friends > 0 && [
      field("Name of the table", "table", { placeholder: "Optional", autocomplete: "off" }),
      checkbox("A bot stands in for anyone who goes silent", "stand_in"),
    ],
    checkbox(values.friends ? "Let strangers join and watch" : "Let strangers watch", "public"),
    submitButton(values.friends ? "Open the table" : "Deal"),
  );
}
