// Blocking and reporting someone.

import { call, getAll, post } from "../../api.js";
import { ask, closingRow } from "../../dialogs.js";
import { h } from "../../dom.js";
import { field, form, submitButton } from "../../forms.js";
import { notify } from "../../notices.js";
import { button } from "../../widgets.js";

/** A report may name a `game`, and a `message` in it. Resolves to true if the block changed.
 * @param {{user: string, name: string}} person @param {{game?: string, message?: number}} about */
export async function blockOrReport({ user, name }, { game, message } = {}) {
  const blocked = (await getAll("/me/blocks")).some((it) => it.user === user);
  let changed = false;

  /** @param {() => void} close */
  async function toggle(close) {
    await call(blocked ? "DELETE" : "PUT", `/me/blocks/${user}`);
    changed = true;
    notify(blocked ? `${name} is no longer blocked.` : `${name} is blocked.`);
    close();
  }

  /** @param {() => void} close @param {{reason?: string}} values */
  async function report(close, { reason = "" }) {
    await post("/reports", { user, reason, game, message });
    notify("Thank you. Your report has gone to the staff, and you will hear back.");
    close();
  }

  const effect = blocked
    ? "You have blocked them, so their messages and invitations do not reach you."
    : "A block hides their messages and invitations, and keeps you apart at public tables and in quick match. They are not told.";
  const hint = game
    ? "Only the staff see it, with this table’s name and the messages around it."
    : "Only the staff see it.";
  await ask(name, (close) => [
    h("p", effect),
    button(blocked ? "Unblock" : "Block", () => toggle(close), {
      class: blocked ? null : "danger",
    }),
    form(
      { class: "stacked", submit: (values) => report(close, values) },
      field("Reason for a report", "reason", { hint, autocomplete: "off" }),
      closingRow("Close", close, submitButton("Send the report")),
    ),
  ]);
  return changed;
}
