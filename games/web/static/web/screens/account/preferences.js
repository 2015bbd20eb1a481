// How the user wants to play slow games.

import { call, get } from "../../api.js";
import { h } from "../../dom.js";
import { checkbox, field, form, numbers, radios, select, submitButton } from "../../forms.js";
import { notify } from "../../notices.js";
import { count } from "../../words.js";

/** @import { Option } from "../../forms.js" */

/** @type {Option[]} */
const MODES = [
  ["off", "Off", "You make every move."],
  ["forced", "Moves with no choice", "A pick-up when nothing fits, and a blind flip."],
  ["plan", "Plain cards too", "Wild cards and real decisions wait for you."],
];
const PUSHES = {
  your_turn: "It is my turn",
  deadline_near: "My time is running out",
  finished: "A game ends",
  invited: "I am invited",
  message: "I get a message",
  notice: "I get a notice",
};

export const browserZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** UTC is the server's default, so it counts as a choice only once there are quiet hours.
 * @param {Api.Preferences} preferences */
export const hasChosenZone = ({ time_zone, quiet_hours }) => time_zone !== "UTC" || quiet_hours > 0;

/** Returns a function that draws the form.
 * @param {import("./overview.js").Account} account */
export async function preferences(account) {
  const { features, limits } = account.meta;
  /** @type {Api.Preferences & Record<string, unknown>} */
  const values = await get("/me/preferences");
  const muted = values.muted.split(",").filter(Boolean);
  for (const type in PUSHES) values[type] = !muted.includes(type);
  if (!hasChosenZone(values)) values.time_zone = browserZone();
  const names = new Set([values.time_zone, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  /** @type {Option[]} */
  const zones = [...names].sort().map((zone) => [zone, zone.replaceAll("_", " ")]);
  const hours = numbers(0, limits.quiet_hours, (n) => (n ? count(n, "hour") : "None"));

  /** @param {Api.Preferences} values */
  async function submit({ time_zone, quiet_from, quiet_hours, autopilot, turn_mail }) {
    const types = [...new Set([...muted, ...Object.keys(PUSHES)])];
    await call("PATCH", "/me/preferences", {
      ...{ time_zone, quiet_from, quiet_hours, autopilot, turn_mail },
      muted: types.filter((type) => !values[type]).join(),
    });
    notify("Your preferences are saved.");
  }

  return () =>
    form(
      { class: "panel", "aria-label": "Preferences", values, submit },
      h("h2", "Preferences"),
      h("p.detail", "In your quiet hours, a clock that pauses stands still for you."),
      h(
        "div.fields",
        select("Quiet hours", "quiet_hours", hours),
        field("Starting at", "quiet_from", { type: "time", required: true }),
      ),
      select("Time zone", "time_zone", zones),
      radios("Autopilot in new slow games", "autopilot", MODES),
      features.includes("mail") &&
        checkbox("Mail me once a day when games need me", "turn_mail", {
          hint: !account.user.email_confirmed && "This needs a confirmed email address.",
        }),
      h(
        "fieldset",
        h("legend", "Notify me when"),
        Object.entries(PUSHES).map(([type, label]) => checkbox(label, type)),
      ),
      submitButton("Save preferences"),
    );
}
