// Going away, and coming back.

import { call } from "../../api.js";
import { h } from "../../dom.js";
import { field, form, submitButton } from "../../forms.js";
import { button } from "../../widgets.js";
import { count, moment } from "../../words.js";

/** @param {import("./overview.js").Account} account */
export function holiday({ away, reload }) {
  // A date alone would be read as midnight in UTC, and not where the player is.
  /** @param {{until: string}} values */
  const submit = ({ until }) =>
    call("PUT", "/me/away", { until: new Date(`${until}T00:00`).toJSON() }).then(reload);
  const left = count(Math.floor(away.seconds_left / 86400), "day");
  return form(
    { class: "panel", "aria-label": "Holiday", submit },
    h("h2", "Holiday"),
    h("p.news", { role: "status" }, away.until && `You are away until ${moment(away.until)}.`),
    h(
      "p.detail",
      "While you are away, your time stands still in games whose terms say “paused on holiday”. ",
      "Those are usually the ones with an hour or more a turn. ",
      `Making a move ends the holiday. You have ${left} left${away.until ? " after it" : ""}.`,
    ),
    field("First day back", "until", { type: "date", required: true, max: "9999-12-30" }),
    h(
      "div.row",
      submitButton(away.until ? "Change the day" : "Start the holiday"),
      away.until && button("I am back", () => call("DELETE", "/me/away").then(reload)),
    ),
  );
}
