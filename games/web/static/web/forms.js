// Forms. A field shows and sets one entry of its form's `values`. Name it as the API does, such as
// "name" or "rules/decks", and the API's error for it appears beside it.

import { Problem } from "/static/palace-client/index.js";
import { Component, createContext, createElement, h, redraw } from "./dom.js";
import { must } from "./must.js";

/** @typedef {Record<string, unknown>} Values */
/** @typedef {Record<string, string | undefined>} Errors */
/** @typedef {{hint?: Child}} Hint */
/** @typedef {[value: unknown, label: Child, detail?: Child]} Option */
/** @template V
 * @typedef {{values?: Partial<V>, errors?: Errors, submit?(values: V): unknown,
 *   change?(values: V, name: string): unknown, class?: string, "aria-label"?: string}} Options */

// These refusals name no field, though each is about one.
/** @type {Errors} */
const FIELD_OF = { username_taken: "username", bad_credentials: "password" };

/** @type {import("preact").Context<{form?: Form}>} */
const Enclosing = createContext({});
let forms = 0;

/** @extends {Component<Options<Values>>} */
class Form extends Component {
  id = `form${++forms}`;
  /** @type {Values} */
  ownValues = {};
  /** @type {Errors} */
  errors = {}; // By the field's name. "" holds what belongs to no field.
  busy = false;

  get values() {
    return this.props.values ?? this.ownValues;
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.values[name] = value;
    delete this.errors[name];
    delete this.errors[""];
    // A form that finds its own errors is about to, and one field can mend another's.
    if (this.props.errors) this.errors = {};
    this.props.change?.(this.values, name);
    redraw();
  }

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async submit(event) {
    event.preventDefault();
    if (this.busy) return;
    const element = event.currentTarget;
    [this.busy, this.errors] = [true, {}];
    redraw();
    try {
      await this.props.submit?.(this.values);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.errors = byField(error, element);
    } finally {
      this.busy = false;
      redraw();
      const invalid = element.querySelector("[aria-invalid]");
      if (invalid instanceof HTMLElement) invalid.focus();
    }
  }

  render() {
    const { children, class: classes, "aria-label": label } = this.props;
    return h(
      "form",
      {
        class: classes,
        "aria-label": label,
        "aria-busy": this.busy,
        onsubmit: (event) => this.submit(event),
      },
      createElement(Enclosing.Provider, { value: { form: this } }, children),
      this.errors[""] && h("p.error", { role: "alert" }, this.errors[""]),
    );
  }
}

/** @param {Problem} problem @param {HTMLFormElement} element */
function byField({ errors, code, message }, element) {
  const names = [...element.elements].flatMap((control) => control.getAttribute("name") ?? []);
  /** @type {Errors} */
  const found = {};
  for (const error of errors.length ? errors : [{ field: FIELD_OF[code], message }]) {
    const name = names.find((it) => `${error.field}/`.startsWith(`${it}/`)) ?? "";
    found[name] = [found[name], error.message].filter(Boolean).join(" ");
  }
  return found;
}

/** `submit(values)` runs once at a time, and `change(values, name)` after each edit. Pass `values`
 * to fill the form in, or to read it while drawing, and `errors`, by field, to show your own.
 * @type {<V extends Values>(options: Options<V>, ...content: Child[]) => Child} */
export const form = (options, ...content) => createElement(Form, options, ...content);

/** @param {string} label */
export const submitButton = (label) => h("button.primary", { type: "submit" }, label);

/** A field of any kind: `draw(value, set, attributes)` gives its control, with those attributes.
 * @param {string} name @param {Child} hint
 * @param {(value: unknown, set: (value: unknown) => void, attributes: Attributes) => Child} draw */
export function control(name, hint, draw) {
  /** @param {{form?: Form}} enclosing */
  function children(enclosing) {
    const form = must(enclosing.form);
    const [id, error] = [`${form.id}-${name}`, form.errors[name] ?? form.props.errors?.[name]];
    const notes = [hint && `${id}-hint`, error && `${id}-error`].filter(Boolean).join(" ");
    const attributes = { name, "aria-invalid": Boolean(error), "aria-describedby": notes || null };
    return h(
      "div.control",
      draw(form.values[name], (value) => form.set(name, value), attributes),
      hint && h("p.detail", { id: `${id}-hint` }, hint),
      error && h("p.error", { id: `${id}-error`, role: "alert" }, error),
    );
  }
  return createElement(Enclosing.Consumer, { key: name, children });
}

/** A line of text, or with `type: "number"` a number, which is null while it is empty.
 * @type {(label: string, name: string, options?: Hint & Attributes) => Child} */
export const field = (label, name, { hint, ...more } = {}) =>
  control(name, hint, (value, set, attributes) => {
    /** @type {Attributes<HTMLInputElement>["oninput"]} */
    const oninput = ({ currentTarget: { value: text } }) =>
      set(more.type !== "number" ? text : text ? Number(text) : null);
    const input = h("input", { ...attributes, value: value ?? "", oninput, ...more });
    return h("label.field", label, input);
  });

/** `options` are pairs of a value of any type and its label. `values` must hold one of them.
 * @type {(label: string, name: string, options: Option[], more?: Hint) => Child} */
export const select = (label, name, options, { hint } = {}) =>
  control(name, hint, (value, set, attributes) => {
    const list = options.map(([it, text]) => h("option", { value: String(it) }, text));
    /** @type {Attributes<HTMLSelectElement>["oninput"]} */
    const oninput = (event) => set(options[event.currentTarget.selectedIndex][0]);
    const menu = h("select", { ...attributes, value: String(value), oninput }, list);
    return h("label.field", label, menu);
  });

/** @param {number} least @param {number} most */
export const range = (least, most) => Array.from({ length: most - least + 1 }, (_, n) => least + n);

/** Whole numbers as the options of a `select`.
 * @type {(least: number, most: number, label?: (number: number) => Child) => Option[]} */
export const numbers = (least, most, label = String) =>
  range(least, most).map((n) => [n, label(n)]);

/** As `select`, with all options in sight. Each may have a third item, a line of detail.
 * @type {typeof select} */
export const radios = (label, name, options, { hint } = {}) =>
  control(name, hint, (value, set, attributes) => {
    /** @param {Option} option */
    const option = ([it, text, detail]) =>
      h(
        "label.option",
        h("input", { ...attributes, type: "radio", checked: it === value, oninput: () => set(it) }),
        h("span", h("b", text), detail && h("span.detail", detail)),
      );
    return h("fieldset", h("legend", label), options.map(option));
  });

/** @type {(label: string, name: string, more?: Hint) => Child} */
export const checkbox = (label, name, { hint } = {}) =>
  control(name, hint, (value, set, attributes) => {
    /** @type {Attributes<HTMLInputElement>["oninput"]} */
    const oninput = (event) => set(event.currentTarget.checked);
    const box = h("input", { ...attributes, type: "checkbox", checked: Boolean(value), oninput });
    return h("label.check", box, label);
  });
