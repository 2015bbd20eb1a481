// A field for each option that `GET /rule-sets` describes. No option is known here by its name.

import { h } from "../../dom.js";
import { checkbox, control, numbers, radios, select } from "../../forms.js";
import { must } from "../../must.js";
import { button } from "../../widgets.js";
import { capital, inWords, rankName, rankSign } from "../../words.js";
import { RANKS, withRanks } from "./changes.js";

/** @import { ByRank } from "./changes.js" */
/** @typedef {Record<string, unknown>} Values */
/** @typedef {(option: Api.RuleOption, map: ByRank, set: (map: ByRank) => void,
 *   values: Values) => Child} DrawMap */

/** @type {Record<string, ((option: Api.RuleOption, name: string, form: Values) => Child) | undefined>} */
const FIELDS = {
  boolean: ({ label, values }, name, form) =>
    checkbox(label, name, {
      hint: values.find((it) => it.value === String(form[name]))?.description,
    }),
  choice: ({ label, values }, name) =>
    radios(
      label,
      name,
      values.map((it) => [it.value, it.description]),
    ),
  integer: ({ label, description, minimum, maximum }, name) =>
    select(label, name, numbers(must(minimum), must(maximum)), { hint: description }),
  ranks: (option, name) =>
    control(name, null, (value, set, attributes) =>
      group(option, attributes, rankBoxes(/** @type {string[]} */ (value), set)),
    ),
  power_by_rank: (option, name, form) => mapField(option, name, form, powerGrid),
  ranks_by_rank: (option, name, form) => mapField(option, name, form, rankPairs),
};

/** An option of a type that a newer server has added is left out.
 * @param {Api.RuleOption} option @param {Values} form */
export const optionField = (option, form) =>
  FIELDS[option.type]?.(option, `rules/${option.name}`, form);

/** @param {Api.RuleOption} option @param {string} name @param {Values} form
 * @param {DrawMap} draw */
const mapField = (option, name, form, draw) =>
  control(name, null, (value, set, attributes) => {
    const map = /** @type {ByRank} */ (value); // The option's `type` says so.
    return group(option, attributes, draw(option, map, set, form));
  });

/** @param {Api.RuleOption} option @param {Attributes} attributes @param {Child} fields */
const group = ({ label, description }, { name, "aria-describedby": notes }, fields) =>
  h(
    "fieldset",
    { name, "aria-describedby": notes },
    h("legend", label),
    h("p.detail", description),
    fields,
  );

/** @param {string[]} chosen @param {(ranks: string[]) => void} set */
function rankBoxes(chosen, set) {
  /** @param {string} rank */
  function box(rank) {
    const oninput = () => set(RANKS.filter((it) => chosen.includes(it) !== (it === rank)));
    const input = h("input", { type: "checkbox", checked: chosen.includes(rank), oninput });
    return h("label.check", input, capital(rankName(rank)));
  }
  return h("div.power-grid", RANKS.map(box));
}

/** @type {DrawMap} */
function powerGrid({ values }, map, set) {
  /** @param {string} rank */
  const cell = (rank) =>
    h(
      "div.field",
      { "data-set": rank in map },
      h("span.rank", { "aria-hidden": "true" }, rankSign(rank)),
      h(
        "select",
        {
          "aria-label": capital(rankName(rank)),
          value: map[rank] ?? "",
          oninput: (event) => set(withRanks(map, { [rank]: event.currentTarget.value })),
        },
        h("option", { value: "" }, "None"),
        values.map(({ value }) => h("option", { value }, inWords(value))),
      ),
    );
  const meanings = values.map((it) => h("li", h("b", inWords(it.value)), " ", it.description));
  return [h("ul.meanings", meanings), h("div.power-grid", RANKS.map(cell))];
}

/** Moves the pair in an option's two menus into its value. Returns that, if there was a pair.
 * @param {string} name @param {Values} form */
export function addChosenPair(name, form) {
  const [rank, on] = [form[`card/${name}`], form[`on/${name}`]];
  if (!rank || !on) return null;
  const map = /** @type {ByRank} */ (form[`rules/${name}`]);
  const all = RANKS.filter((it) => it === on || map[String(rank)]?.includes(it));
  form[`card/${name}`] = form[`on/${name}`] = "";
  return (form[`rules/${name}`] = withRanks(map, { [String(rank)]: all }));
}

/** @type {DrawMap} */
function rankPairs({ name }, map, set, form) {
  /** @type {import("../../forms.js").Option[]} */
  const ranks = ["", ...RANKS].map((it) => [it, it ? capital(rankName(it)) : "Choose"]);
  const [card, under] = [`card/${name}`, `on/${name}`];
  form[card] ??= "";
  form[under] ??= "";
  const add = () => set(addChosenPair(name, form) ?? map);
  /** @param {string} rank @param {string} on */
  function pair(rank, on) {
    const words = `${capital(rankName(rank))} on ${rankName(on)}`;
    const rest = [...map[rank]].filter((it) => it !== on);
    const attributes = { key: words, class: "chip", "aria-label": `Remove ${words}` };
    return button(`${words} ×`, () => set(withRanks(map, { [rank]: rest })), attributes);
  }
  const pairs = Object.entries(map).flatMap(([rank, others]) =>
    [...others].map((on) => pair(rank, on)),
  );
  return [
    h(
      "div.inline",
      select("Card", card, ranks),
      select("On", under, ranks),
      button("Add", add, { disabled: !form[card] || !form[under] }),
    ),
    h("div.chips", pairs),
  ];
}
