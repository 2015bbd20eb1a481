// House rules: a form for every option, the server's sentences for them, and the saved ones.

import { isProblem } from "/static/palace-client/index.js";
import { signIn } from "../../account.js";
import { call, post } from "../../api.js";
import { confirmed } from "../../dialogs.js";
import { h, redraw } from "../../dom.js";
import { field, form, select, submitButton } from "../../forms.js";
import { differenceList, inBrief, inPlainWords, sameJson, savedRules } from "../../house-rules.js";
import { must } from "../../must.js";
import { DeadEnd, go, setTitle } from "../../navigation.js";
import { powerList, ruleOptions, ruleSet, ruleSetOptions, ruleSets } from "../../rule-sets.js";
import { inBrowser, inTab } from "../../storage.js";
import { button, nameAndDetails, panel } from "../../widgets.js";
import { capital, count } from "../../words.js";
import { Changes } from "./changes.js";
import { addChosenPair, optionField } from "./options.js";

/** @type {Words} */
const GROUPS = { powers: "Cards and their powers", turn: "A turn", deal: "The deal" };

/** @param {string} [id] */
export async function rules(id) {
  const [sets, options, saved] = await Promise.all([ruleSets(), ruleOptions(), savedRules()]);
  const edited = saved.find((it) => it.id === id);
  if (id && !edited) {
    throw new DeadEnd("These rules are not here", "They were deleted, or someone else saved them.");
  }
  const editor = new Editor(sets, options, edited);
  await editor.describe();
  setTitle("House rules");
  return () => [
    h(
      "div.title",
      h("h1", edited ? h("bdi", edited.name) : "Your own rules"),
      h("p.news.unsaved", { role: "status" }, editor.unsaved && "These changes are not saved yet."),
    ),
    editor.draw(saved.length > 0 && savedList(saved, edited)),
  ];
}

class Editor {
  /** @type {import("../../forms.js").Errors} */
  errors = {};

  /** @param {Api.RuleSet[]} sets @param {Api.RuleOption[]} options
   * @param {Api.SavedRuleSet} [edited] */
  constructor(sets, options, edited) {
    this.sets = sets;
    this.options = options;
    this.id = edited?.id;
    /** @type {`rules.${string}`} */
    this.draft = `rules.${this.id ?? "new"}`;
    this.saved = edited ?? { name: "", rule_set: sets[0].name, rules: {} };
    /** @type {{name: string, rule_set: string} & Record<string, unknown>} */
    this.values = { name: "", rule_set: "" };
    this.wishes = this.open(this.saved);
    this.savedBody = this.body;
    this.wishes = this.open(inTab.get(this.draft) ?? this.saved);
    this.fill();
  }

  /** @param {Required<Api.SavedRuleSetRequest>} start */
  open({ name, rule_set, rules }) {
    Object.assign(this.values, { name, rule_set });
    return new Changes(this.usualRules, { ...rules });
  }

  get usual() {
    return ruleSet(this.sets, this.values.rule_set);
  }

  /** @returns {Record<string, unknown>} */
  get usualRules() {
    return { ...this.usual.rules };
  }

  /** Only these are sent, so the server picks the rest.
   * @returns {ReturnType<Changes["over"]>} */
  get changes() {
    return this.wishes.over(this.usualRules);
  }

  get body() {
    return { name: this.values.name, rule_set: this.values.rule_set, rules: this.changes };
  }

  get unsaved() {
    return !sameJson(this.body, this.savedBody);
  }

  fill() {
    for (const [name, value] of Object.entries({ ...this.usualRules, ...this.changes })) {
      this.values[`rules/${name}`] = value;
    }
  }

  /** @param {string} name */
  change(name) {
    const [kind, option] = name.split("/");
    if (kind === "rules") this.wishes.set(this.usualRules, option, this.values[name]);
    this.fill();
    inTab.set(this.draft, this.unsaved ? this.body : null);
    if (kind === "rules" || kind === "rule_set") this.describe();
  }

  undo() {
    this.wishes = this.open(this.saved);
    this.change("rule_set");
  }

  async describe() {
    const asked = (this.asked = { rule_set: this.values.rule_set, rules: this.changes });
    const answer = await post("/rule-sets/describe", asked)
      .catch(inPlainWords)
      .catch((error) => (isProblem(error) ? error : Promise.reject(error)));
    if (asked !== this.asked) return;
    this.answer = answer;
    const faults = isProblem(answer) ? answer.errors : [];
    this.errors = Object.fromEntries(
      faults.map((it) => [it.field.split("/", 2).join("/"), it.message]),
    );
    redraw();
  }

  async save() {
    for (const { name } of this.options) {
      if (addChosenPair(name, this.values)) this.change(`rules/${name}`);
    }
    await signIn();
    const saving = this.id
      ? call("PUT", `/me/rule-sets/${this.id}`, this.body)
      : post("/me/rule-sets", this.body);
    const { id } = await saving.catch(inPlainWords);
    inTab.set(this.draft, null);
    inBrowser.set("new-game", { ...inBrowser.get("new-game"), rules: id });
    go(location.search === "?for=friends" ? "/friends" : "/");
  }

  /** @param {Child} saved */
  draw(saved) {
    const { values, errors } = this;
    const groups = [...new Set(this.options.map((option) => option.group))];
    const sets = ruleSetOptions(this.sets);
    return form(
      {
        ...{ class: "columns rules", "aria-label": "House rules", values, errors },
        change: (_, name) => this.change(name),
        submit: () => this.save(),
      },
      h(
        "div.stacked",
        h("div.panel", select("Start from", "rule_set", sets, { hint: this.usual.description })),
        groups.map((group) => this.group(group)),
      ),
      h("div.stacked.preview", this.preview(), saved),
    );
  }

  /** @param {string} group */
  group(group) {
    const options = this.options.filter((option) => option.group === group);
    const changed = options.filter((option) => option.name in this.changes).length;
    return h(
      "details.panel",
      h(
        "summary",
        h("h2", GROUPS[group] ?? capital(group)),
        changed > 0 && h("span.badge", count(changed, "change")),
      ),
      h(
        "div.stacked",
        options.map((option) => optionField(option, this.values)),
      ),
    );
  }

  preview() {
    const answer = must(this.answer);
    const refused = isProblem(answer);
    const words = refused
      ? h("p.error", "These rules cannot be played. ", answer.message)
      : answer.differences.length
        ? differenceList(answer.differences)
        : h("p.detail", "Nothing differs yet. Change an option, and it is put in words here.");
    return panel(
      `Compared with ${capital(this.values.rule_set)}`,
      h("div", { role: "status" }, words),
      !refused && powerList(answer),
      field("Name these rules", "name", { placeholder: "Friday night", autocomplete: "off" }),
      h(
        "div.row",
        submitButton("Save and use"),
        this.unsaved && button("Undo all changes", () => this.undo()),
      ),
    );
  }
}

/** @param {Api.SavedRuleSet[]} saved @param {Api.SavedRuleSet} [edited] */
function savedList(saved, edited) {
  /** @param {Api.SavedRuleSet} rules */
  async function forget({ id, name }) {
    if (!(await confirmed(`Delete ${name}?`, "Games that use them keep them.", "Delete"))) return;
    await call("DELETE", `/me/rule-sets/${id}`);
    go(id === edited?.id ? "/rules" : location.pathname, { replace: true });
  }
  /** @param {Api.SavedRuleSet} it */
  const row = (it) =>
    h(
      "li",
      { key: it.id },
      h(
        "a",
        { href: `/rules/${it.id}`, "aria-current": it === edited && "page" },
        nameAndDetails(it.name, inBrief(it)),
      ),
      button("Delete", () => forget(it), { "aria-label": `Delete ${it.name}` }),
    );
  return panel(
    "Saved rules",
    h("ul.rows", saved.map(row)),
    edited && h("a.button", { href: "/rules" }, "Make other rules"),
  );
}
