// Changes to who the user is and how they get in. Each is a dialog, and most need proof.

import { nameField } from "../../account.js";
import { call, post, token } from "../../api.js";
import { ask, closingRow } from "../../dialogs.js";
import { h } from "../../dom.js";
import { form, submitButton } from "../../forms.js";
import { go } from "../../navigation.js";
import { notify, setBanner } from "../../notices.js";
import { primary } from "../../widgets.js";
import { capital } from "../../words.js";
import { WHAT_GOES, WHAT_STAYS } from "./delete.js";
import { continueWith } from "./providers.js";
import { blame, emailField, passwordField } from "./steps.js";

/** @import { Account } from "./overview.js" */
/** @typedef {{name: "name" | "email" | "removeEmail" | "password" | "addDevice" | "delete"}
 *   | {name: "link", subject: Api.Sent<Api.OidcRequest>} | {name: "unlink", subject: string}} Wish */
/** `current` names the field for the present password. `done` may return news for the user.
 * @template T
 * @typedef {{title: string, action?: string, needsNoProof?: boolean, current?: string,
 *   values?: Record<string, string>, fields: () => Child,
 *   send: (values: Record<string, string>, proof: Api.ProofRequest) => Promise<T>,
 *   done: (answer: T) => string | false | void | Promise<void>}} Change */

/** Asks for a change, and makes it. `proof` is a provider's, if the tab is back from one.
 * @param {Account} account @param {Wish} wish @param {Api.IdentityProof} [proof] */
export function change(account, wish, proof) {
  const { user } = account;
  const mails = account.meta.features.includes("mail");
  /** @template T @param {Change<T>} it */
  const make = (it) => askAndSend(account, wish, it, proof);
  switch (wish.name) {
    case "name":
      return make({
        title: "Change your name",
        needsNoProof: true,
        values: { name: user.name },
        fields: () => nameField("Name at the table", { placeholder: null }),
        send: ({ name }) => call("PUT", "/me/name", { name }),
        done: () => "Your name is changed.",
      });
    case "email":
      return make({
        title: "Your email address",
        action: mails ? "Save and confirm" : "Save",
        values: { email: user.email ?? "" },
        fields: () => emailField({ hint: mails && "A mail will ask you to confirm it." }),
        send: ({ email }, proof) => call("PUT", "/me/email", { email, ...proof }),
        done: ({ email, email_confirmed }) =>
          mails && !email_confirmed
            ? `A mail is on its way to ${email}.`
            : "Your address is saved.",
      });
    case "removeEmail":
      return make({
        title: "Remove your address?",
        action: "Remove",
        fields: () => h("p", "Without one, a forgotten password cannot be reset."),
        send: (_, proof) => call("DELETE", "/me/email", proof),
        done: () => "Your address is removed.",
      });
    case "password":
      return make({
        title: user.has_password ? "Change your password" : "Set a password",
        current: "old",
        fields: () => [
          passwordField("New password", "password", { isNew: true }),
          h("p.detail", "Your other devices will be signed out."),
        ],
        send: ({ password }, { password: old, proof }) =>
          post("/auth/password/change", { password, old, proof }),
        done: () => "Your password is saved.",
      });
    case "addDevice":
      return make({
        title: "Add a device",
        action: "Get a code",
        fields: () => h("p", "A code lets another phone or browser in, with all your games."),
        send: (_, proof) => post("/auth/transfer", proof),
        done: showCode,
      });
    case "delete":
      return make({
        title: "Delete your account?",
        action: "Delete for good",
        fields: () => h("p", `${WHAT_GOES} ${WHAT_STAYS}`),
        send: (_, proof) => call("DELETE", "/me", proof).then(token.clear),
        done() {
          go("/");
          setBanner("Your account is deleted.");
        },
      });
    case "link":
      return make({
        title: `Link ${capital(wish.subject.provider)}?`,
        action: "Link",
        fields: () => h("p", "You will be able to log in with it."),
        send: (_, proof) => post("/auth/oidc", { ...wish.subject, ...proof }),
        done: () => `${capital(wish.subject.provider)} is linked.`,
      });
    case "unlink":
      return make({
        title: `Unlink ${capital(wish.subject)}?`,
        action: "Unlink",
        fields: () => h("p", "You will no longer be able to log in with it."),
        send: (_, proof) => call("DELETE", `/me/identities/${wish.subject}`, proof),
        done: () => `${capital(wish.subject)} is unlinked.`,
      });
  }
}

/** @template T @param {Account} account @param {Wish} wish @param {Change<T>} it
 * @param {Api.IdentityProof} [proof] */
async function askAndSend(account, wish, it, proof) {
  const { user } = account;
  const { current = "password", action = "Save" } = it;
  const needsProof = !(user.guest || it.needsNoProof || proof);
  if (needsProof && !user.has_password) return askProvider(account, wish);

  /** @type {(close: (made: {answer: T}) => void) => (values: Record<string, string>) => unknown} */
  const submit = (close) => async (values) => {
    try {
      const password = needsProof ? values[current] : undefined;
      const answer = await it.send(values, { password, proof });
      await account.reload(); // Before closing, or the next change could ask for the wrong proof.
      close({ answer });
    } catch (error) {
      if (needsProof) blame("bad_credentials", current, "That is not your password.")(error);
      throw error;
    }
  };
  /** @type {{answer: T} | undefined} */
  const made = await ask(it.title, (close) =>
    form(
      { class: "stacked", values: it.values, submit: submit(close) },
      it.fields(),
      needsProof && passwordField("Current password", current),
      closingRow("Go back", close, submitButton(action)),
    ),
  );
  if (!made) return;
  const news = await it.done(made.answer);
  if (!token.get()) return;
  notify(news || "");
  await account.reload(); // Another device may have used a code while it was on show.
}

/** An account with no password proves itself at its provider. The change resumes on the return.
 * @param {Account} account @param {Wish} change */
function askProvider({ identities, meta }, change) {
  const linked = meta.web_sign_in.filter((it) => identities.includes(it.provider));
  const visits = linked.map((it) => continueWith(it, { change }, primary));
  return ask("First, show that it is you", (close) => [
    h("p", linked.length ? "You will come straight back here." : "For that, use the app."),
    closingRow("Go back", close, visits),
  ]);
}

/** @param {Api.Transfer} transfer */
function showCode({ code, expires_at }) {
  const until = new Date(expires_at).toLocaleTimeString([], { timeStyle: "short" });
  return ask("Your code", (close) => [
    h("p", `On the other device, type it into the app, or at ${location.host}/account.`),
    h("p.code", code.replace(/^.{5}/, "$&-")),
    h("p.detail", `It works once, until ${until}. Whoever has it gets your account.`),
    primary("Done", () => close()),
  ]);
}
