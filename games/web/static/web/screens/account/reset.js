// Where the link in a reset mail lands. Without a key, it asks for such a mail.

import { isProblem } from "/static/palace-client/index.js";
import { post } from "../../api.js";
import { h } from "../../dom.js";
import { form, submitButton } from "../../forms.js";
import { button } from "../../widgets.js";
import { dropKeyFromLink, emailField, keyField, keyInLink, passwordField } from "./steps.js";

/** @import { Steps } from "./steps.js" */

/** @param {Steps} steps */
export async function resetPassword(steps) {
  if (!keyInLink()) return askForMail(steps);
  try {
    await choosePassword(steps, keyInLink());
  } catch (error) {
    if (!isProblem(error, "invalid")) throw error;
    askForKey(steps, error.message);
  }
}

/** @param {Steps} steps */
function askForMail(steps) {
  dropKeyFromLink();
  /** @param {Api.ForgotPasswordRequest} values */
  async function submit({ email }) {
    await post("/auth/password/forgot", { email }, { token: null });
    askForKey(steps, `If an account has the address ${email}, a mail is on its way.`);
  }
  steps.show("Reset your password", () => [
    form({ class: "stacked", submit }, emailField(), submitButton("Send me a key")),
    button("I have a key", () => askForKey(steps)),
  ]);
}

/** @param {Steps} steps @param {string} [news] */
function askForKey(steps, news) {
  /** People paste the mail's whole link, too. @param {{key: string}} values */
  const submit = ({ key }) => choosePassword(steps, key.slice(key.indexOf("#") + 1).trim());
  steps.show("Enter your key", () => [
    news && h("p", { role: "status" }, news),
    form({ class: "stacked", submit }, keyField(), submitButton("Use the key")),
    button("Ask for a new key", () => askForMail(steps)),
  ]);
}

/** Throws if the key is dead, before any password is asked for.
 * @param {Steps} steps @param {string} key */
async function choosePassword(steps, key) {
  const { username } = await post("/auth/password/check", { key }, { token: null });
  /** @param {{password: string}} values */
  async function submit({ password }) {
    // With its token, this browser stays signed in if the account is its own.
    await post("/auth/password/reset", { key, password });
    dropKeyFromLink();
    steps.show("Password changed", () => [
      h("p", "Your other devices are signed out. Log in with the new password."),
      h("a.button.primary", { href: "/account" }, "Go to your account"),
    ]);
  }
  steps.show("Choose a new password", () => [
    h("p", "This is for the account ", h("b", username), "."),
    form(
      { class: "stacked", submit },
      passwordField("New password", "password", { isNew: true }),
      submitButton("Set the password"),
    ),
    button("Ask for a new key", () => askForMail(steps)),
  ]);
}
