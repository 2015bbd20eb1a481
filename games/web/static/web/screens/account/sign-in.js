// The ways into an account. Each sends the guest's token, so that their games come along.

import { nameField } from "../../account.js";
import { post, token } from "../../api.js";
import { h } from "../../dom.js";
import { form, submitButton } from "../../forms.js";
import { go } from "../../navigation.js";
import { notify } from "../../notices.js";
import { continueWith } from "./providers.js";
import { blame, emailField, exactField, passwordField, usernameField } from "./steps.js";

/** The table that sent the visitor here, if one did. */
const wayBack = () =>
  new URLSearchParams(location.search).get("next")?.match(/^\/(join|game|league)\/[\w-]+$/)?.[0];

/** @param {Api.Session} session */
export function enter(session, next = wayBack() ?? "/") {
  token.set(session.token);
  go(next, { replace: true });
  notify(`You are logged in as ${session.user.name}.`);
}

/** @template {import("../../forms.js").Values} V
 * @param {string} title @param {(values: V) => unknown} submit @param {Child[]} content */
const titled = (title, submit, ...content) =>
  form({ class: "panel", "aria-label": title, submit }, h("h2", title), ...content);

/** @param {Api.User} [guest] */
export function registration(guest) {
  /** @param {Api.RegisterRequest} values */
  async function submit({ name, username, password, email }) {
    const body = { username, password, name: name?.trim() || null, email: email?.trim() || null };
    enter(await post("/auth/register", body), wayBack() ?? "/account");
  }
  return titled(
    "Create an account",
    submit,
    guest ? h("p", "You keep your name, games and rating.") : nameField("Name at the table"),
    usernameField("For logging in. Letters from a to z, digits and _ . @ + -"),
    passwordField("Password", "password", { isNew: true }),
    emailField({ required: false, placeholder: "Optional", hint: "For a forgotten password." }),
    submitButton("Create the account"),
  );
}

/** @param {Api.User | undefined} guest @param {Api.Meta} meta */
export function loggingIn(guest, { web_sign_in: providers }) {
  /** @param {Api.LoginRequest} values */
  const logIn = (values) => post("/auth/login", values).then(enter);
  /** @param {Api.RedeemRequest} values */
  const redeem = (values) =>
    post("/auth/redeem", values).then(enter, blame("bad_credentials", "code"));
  return h(
    "div.stacked",
    titled(
      "Log in",
      logIn,
      guest && h("p", "The games in this browser join your account."),
      usernameField(),
      passwordField("Password", "password"),
      submitButton("Log in"),
      providers.map((it) => continueWith(it, { next: wayBack() })),
      h("a.detail", { href: "/account/reset" }, "Forgot your password?"),
    ),
    titled(
      "Playing on another device?",
      redeem,
      h("p.detail", "On that device, open Account and choose “Add a device” to get a code."),
      h("div.inline", exactField("Code", "code"), h("button", { type: "submit" }, "Use the code")),
    ),
  );
}
