// Deleting an account without the app, which Google Play asks for.

import { currentUser } from "../../account.js";
import { call, post, token } from "../../api.js";
import { h } from "../../dom.js";
import { form, submitButton } from "../../forms.js";
import { serviceMeta } from "../../service.js";
import { button } from "../../widgets.js";
import { capital } from "../../words.js";
import { continueWith, goTo, takeAnswer, takePurpose } from "./providers.js";
import { blame, exactField, passwordField, usernameField } from "./steps.js";

/** @import { Steps } from "./steps.js" */

export const WHAT_GOES =
  "Deleting erases your name, username, address, devices, ratings and messages, and resigns " +
  "your unfinished games. It starts at once, and cannot be undone.";
export const WHAT_STAYS =
  "The moves of your games stay in the other players’ replays, without your name. " +
  "The texts of reports to the staff stay too.";

/** @param {Steps} steps */
export async function deleteAccount(steps) {
  // This browser's token is not sent, or its guest would join the account and be deleted with it.
  /** @param {Api.LoginRequest} values */
  const logIn = async (values) =>
    askAgain(steps, await post("/auth/login", values, { token: null }), {
      password: values.password,
    });
  /** @param {Api.RedeemRequest} values */
  const redeem = async (values) =>
    askAgain(steps, await post("/auth/redeem", values, { token: null }));

  let failure = "";
  try {
    const [{ deleting }, answer] = [takePurpose(), takeAnswer()];
    if (answer && deleting) {
      const { provider, id_token, nonce } = answer;
      return await askAgain(steps, deleting, { proof: { provider, id_token, nonce } });
    }
    const body = answer && { ...answer, existing_only: true };
    if (body) return await askAgain(steps, await post("/auth/oidc", body, { token: null }));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    failure = error.message;
  }

  const [here, meta] = await Promise.all([currentUser(), serviceMeta()]);
  const { links, web_sign_in: providers } = meta;
  const bearer = token.get() ?? "";
  steps.show("Delete your Palace account", () => [
    failure && h("p.error", { role: "alert" }, failure),
    h("p", WHAT_GOES),
    h("p", WHAT_STAYS),
    here && [
      h("h2", "In this browser"),
      button(`Continue as ${here.name}`, () => askAgain(steps, { user: here, token: bearer })),
    ],
    h("h2", "With a password"),
    form(
      { class: "stacked", submit: logIn },
      usernameField(),
      passwordField("Password", "password"),
      submitButton("Log in"),
    ),
    h("h2", "Without a password"),
    providers.map((it) => h("p", continueWith(it))),
    h(
      "p",
      "If your account has an email address, ",
      h("a", { href: "/account/reset" }, "set a password by mail"),
      " and come back. The mail gives your username. A guest gets a transfer code from the app.",
    ),
    form(
      { class: "stacked", submit: redeem },
      exactField("Transfer code", "code"),
      submitButton("Use the code"),
    ),
    links.privacy &&
      h(
        "p",
        "If none of these works, write to the contact in the ",
        h("a", { href: links.privacy }, "privacy policy"),
        ".",
      ),
  ]);
}

/** `known` is the proof, if the user has given it already.
 * @param {Steps} steps @param {Api.Session} session @param {Api.ProofRequest} [known] */
async function askAgain(steps, session, known) {
  const { user, token: bearer } = session;
  const needsProof = !user.guest && !known;
  const providers = needsProof && !user.has_password && (await serviceMeta()).web_sign_in;

  /** @param {{password?: string}} values */
  async function submit({ password }) {
    await call("DELETE", "/me", known ?? { password }, { token: bearer }).catch(
      blame("bad_credentials", "password"),
    );
    if (bearer === token.get()) token.clear();
    steps.show("Account deleted", () => h("p", "Every device is signed out."));
  }

  async function keep() {
    if (bearer !== token.get())
      await post("/auth/logout", undefined, { token: bearer }).catch(() => {});
    await deleteAccount(steps);
  }

  steps.show(`Delete ${user.name}?`, () => [
    h("p", user.guest ? "This is a guest." : `The username is ${user.username}.`),
    h("p", WHAT_GOES),
    providers
      ? [
          h("p", providers.length ? "First, show that it is you." : "For that, use the app."),
          providers.map((it) =>
            button(`Confirm with ${capital(it.provider)}`, () => goTo(it, { deleting: session })),
          ),
        ]
      : form(
          { class: "stacked", submit },
          needsProof && passwordField("Current password", "password"),
          h("button.danger", "Delete for good"),
        ),
    button("Keep the account", keep),
  ]);
}
