// The accounts for the player's own programs.

import { call, post } from "../../api.js";
import { ask, confirmed } from "../../dialogs.js";
import { h } from "../../dom.js";
import { field, form, submitButton } from "../../forms.js";
import { button, nameAndDetails, panel, textToCopy } from "../../widgets.js";
import { labelled } from "../../words.js";

/** @param {Api.Session} session */
const showToken = ({ token, user }) =>
  ask(`The token of ${user.name}`, (close) => [
    h("p", "Copy it now, as it is shown only once. Whoever has it can play as this bot."),
    textToCopy("Token", token),
    button("Done", () => close()),
  ]);

/** @param {import("./overview.js").Account} account */
export function bots({ user, bots, meta, reload }) {
  /** @param {{username?: string}} values */
  async function submit(values) {
    const made = await post("/me/bots", { username: values.username ?? "" });
    values.username = "";
    await Promise.all([showToken(made), reload()]);
  }

  /** @param {Api.User} bot */
  async function renew({ id, name }) {
    if (await confirmed(`Give ${name} a new token?`, "The old one stops working.", "New token")) {
      await showToken(await post(`/me/bots/${id}/token`));
    }
  }

  /** @param {Api.User} bot */
  async function remove({ id, name }) {
    if (
      await confirmed(`Delete ${name}?`, "It resigns its games, and is gone for good.", "Delete")
    ) {
      await call("DELETE", `/me/bots/${id}`).then(reload);
    }
  }

  /** @param {Api.User} bot */
  const row = (bot) =>
    h(
      "li",
      { key: bot.id },
      nameAndDetails(labelled(bot), bot.username),
      button("New token", () => renew(bot), { "aria-label": `New token for ${bot.name}` }),
      button("Delete", () => remove(bot), { "aria-label": `Delete ${bot.name}` }),
    );

  return (
    !user.guest &&
    panel(
      "Your bots",
      h(
        "p.detail",
        "A bot is an account for a program of yours. People invite it by its username.",
      ),
      bots.length > 0 && h("ul.rows.settings", bots.map(row)),
      bots.length < meta.limits.bots &&
        form(
          { class: "inline", "aria-label": "New bot", submit },
          field("Bot’s username", "username", { autocapitalize: "none", autocomplete: "off" }),
          submitButton("Make the bot"),
        ),
    )
  );
}
