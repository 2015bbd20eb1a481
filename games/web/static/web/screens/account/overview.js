// /account: the ways in, and then everything that a user can see or change about themselves.

import { Problem } from "/static/palace-client/index.js";
import { currentUser } from "../../account.js";
import { call, get, getAll, palace, post } from "../../api.js";
import { h, redraw } from "../../dom.js";
import { must } from "../../must.js";
import { setTitle } from "../../navigation.js";
import { notify, setBanner } from "../../notices.js";
import { serviceMeta } from "../../service.js";
import { button, panel, saveFile } from "../../widgets.js";
import { capital, labelled } from "../../words.js";
import { bots } from "./bots.js";
import { change } from "./changes.js";
import { devices } from "./devices.js";
import { holiday } from "./holiday.js";
import { notifications } from "./notifications.js";
import { preferences } from "./preferences.js";
import { goTo, takeAnswer, takePurpose } from "./providers.js";
import { enter, loggingIn, registration } from "./sign-in.js";

/** @import { Wish } from "./changes.js" */
/** @typedef {NonNullable<Awaited<ReturnType<typeof load>>>
 *   & {meta: Api.Meta, reload: () => Promise<void>}} Account */

export async function overview() {
  setTitle("Account");
  const [meta, loaded] = [await serviceMeta(), await load()];
  /** @type {Account | null} */
  const account = loaded && { ...loaded, meta, reload };
  async function reload() {
    Object.assign(must(account), await load());
    redraw();
  }
  if (location.hash) await resume(account).catch((error) => setBanner(error.message));
  const drawPreferences = account && (await preferences(account));
  return () => {
    const user = account?.user;
    return h(
      "div.account.stacked",
      heading(user),
      (!user || user.guest) && h("div.columns", registration(user), loggingIn(user, meta)),
      account &&
        h(
          "div.columns",
          h("div.stacked", profile(account), devices(account), blocks(account), data(account)),
          h(
            "div.stacked",
            notifications(account),
            holiday(account),
            drawPreferences?.(),
            bots(account),
          ),
        ),
    );
  };
}

async function load() {
  const user = await currentUser();
  if (!user) return null;
  const [away, devices, blocks, linked, bots] = await Promise.all([
    get("/me/away"),
    getAll("/me/devices"),
    getAll("/me/blocks"),
    getAll("/me/identities"),
    user.guest ? [] : getAll("/me/bots"),
  ]);
  return { user, away, devices, blocks, bots, identities: linked.map((it) => it.provider) };
}

/** Carries on with whatever this tab went to a provider for.
 * @param {Account | null} account */
async function resume(account) {
  const [purpose, identity] = [takePurpose(), takeAnswer()];
  if (!identity) return;
  if (!account || account.user.guest) {
    return enter(await post("/auth/oidc", identity), purpose.next);
  }
  const { provider, id_token, nonce } = identity;
  // The dialog is not awaited, as the page is drawn behind it.
  if (purpose.change) change(account, purpose.change, { provider, id_token, nonce });
  else change(account, { name: "link", subject: identity });
}

/** @param {Api.User} [user] */
function heading(user) {
  const [title, detail] = !user
    ? ["Your account", "You can play without one. With one, your games follow you to any device."]
    : user.guest
      ? ["You are a guest", "Clear this browser, and your games are lost. An account keeps them."]
      : ["Your account"];
  return h("header", h("h1", title), detail && h("p", detail));
}

/** @param {string} label @param {Child} value @param {Child[]} actions */
const row = (label, value, ...actions) =>
  h("li", { key: label }, h("span.grow", h("span.detail", label), value), actions);

/** @param {Account} account */
function profile(account) {
  const { user, identities, meta } = account;
  /** @param {string} verb @param {string} what @param {Wish} wish */
  const offer = (verb, what, wish) =>
    button(verb, () => change(account, wish), { "aria-label": `${verb} ${what}` });
  const unconfirmed = user.email && !user.email_confirmed;
  /** @param {Api.WebSignIn} it */
  const link = (it) =>
    button("Link", () => goTo(it), { "aria-label": `Link ${capital(it.provider)}` });
  const ofAnAccount = () => [
    row("Username", user.username),
    row(
      unconfirmed ? "Email address, not confirmed yet" : "Email address",
      user.email ?? "None",
      offer(user.email ? "Change" : "Add", "address", { name: "email" }),
      user.email && offer("Remove", "address", { name: "removeEmail" }),
    ),
    row(
      "Password",
      user.has_password ? "••••••••" : "None",
      offer(user.has_password ? "Change" : "Set", "password", { name: "password" }),
    ),
    identities.map((it) =>
      row(capital(it), "Linked", offer("Unlink", capital(it), { name: "unlink", subject: it })),
    ),
    meta.web_sign_in
      .filter((it) => !identities.includes(it.provider))
      .map((it) => row(capital(it.provider), "Not linked", link(it))),
  ];
  return panel(
    "You",
    h(
      "ul.rows.settings",
      row("Name at the table", h("bdi", user.name), offer("Change", "name", { name: "name" })),
      !user.guest && ofAnAccount(),
    ),
  );
}

/** @param {Account} account */
function blocks({ blocks, reload }) {
  /** @param {Api.Block} block */
  const blocked = ({ user, name, bot }) =>
    h(
      "li",
      { key: user },
      h("bdi.grow", labelled({ name, bot })),
      button("Unblock", () => call("DELETE", `/me/blocks/${user}`).then(reload), {
        "aria-label": `Unblock ${name}`,
      }),
    );
  return panel(
    "Blocked players",
    blocks.length
      ? h("ul.rows.settings", blocks.map(blocked))
      : h("p.detail", "Nobody. Someone you block cannot invite you, or be matched with you."),
  );
}

/** @param {Account} account */
const data = (account) =>
  panel(
    "Your data",
    h("p.detail", "The download has everything that is stored about you, and all your games."),
    h(
      "div.row",
      button("Download my data", download),
      button("Delete my account", () => change(account, { name: "delete" })),
    ),
  );

export async function download() {
  notify("Preparing your file…");
  try {
    saveFile(await palace.exportData(), "palace-account.json");
    notify("Your file is ready.");
  } catch (error) {
    notify(error instanceof Problem ? error.message : "The download broke off. Try again.");
  }
}
