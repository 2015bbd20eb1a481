// What the account's pages share.

import { Problem } from "/static/palace-client/index.js";
import { h, main, redraw } from "../../dom.js";
import { field } from "../../forms.js";
import { setTitle } from "../../navigation.js";

/** A screen that shows one step at a time. */
export class Steps {
  /** @type {() => Child} */
  draw = () => null;

  /** Moves the focus too, so that a screen reader announces the step.
   * @param {string} title @param {() => Child} content */
  show(title, content) {
    this.draw = () => h("div.panel.narrow", { key: title }, h("h1", title), content());
    setTitle(title);
    redraw();
    main.focus({ preventScroll: true });
  }
}

/** A field that a phone must not correct or capitalise.
 * @type {typeof field} */
export const exactField = (label, name, attributes) =>
  field(label, name, {
    required: true,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: false,
    ...attributes,
  });

/** @param {string} [hint] */
export const usernameField = (hint) =>
  exactField("Username", "username", { autocomplete: "username", hint });

/** @param {Attributes} [attributes] */
export const emailField = (attributes) =>
  exactField("Email address", "email", {
    inputmode: "email",
    autocomplete: "email",
    ...attributes,
  });

/** @param {string} label @param {string} name */
export const passwordField = (label, name, { isNew = false } = {}) =>
  exactField(label, name, {
    type: "password",
    autocomplete: isNew ? "new-password" : "current-password",
    hint: isNew && "8 characters or more.",
  });

/** For `catch`: puts a refusal with this code beside a field, though the API names none.
 * @type {(code: string, field: string, message?: string) => (error: unknown) => never} */
export const blame = (code, field, message) => (error) => {
  if (error instanceof Problem && error.code === code) {
    error.errors = [{ field, message: message ?? error.message }];
  }
  throw error;
};

export const keyInLink = () => location.hash.slice(1);
export const keyField = () => exactField("Key from the mail", "key");
export const dropKeyFromLink = () => history.replaceState(null, "", location.pathname);
