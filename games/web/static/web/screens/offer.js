// What a player needs at a slow table, offered once: notifications, and quiet nights.

import { call, get } from "../api.js";
import { h, redraw } from "../dom.js";
import { checkbox, form, submitButton } from "../forms.js";
import { needsHomeScreen } from "../installed.js";
import { notify } from "../notices.js";
import { canNotify, isBlocked, isSubscribed, turnOn } from "../notifications.js";
import { inBrowser } from "../storage.js";
import { button } from "../widgets.js";
import { levelOf } from "../words.js";
import { browserZone, hasChosenZone } from "./account/preferences.js";
import { goToInstall } from "./install.js";

const QUIET = { quiet_from: "23:00", quiet_hours: 8 };

export class Offer {
  looked = false;
  /** What is on offer, and then what is ticked. @type {{push?: boolean, quiet?: boolean}} */
  values = {};

  /** @param {Api.User | null} user @param {Api.Meta} meta */
  constructor(user, meta) {
    this.user = user;
    this.meta = meta;
  }

  /** Call this with each view.
   * @param {Api.Game} view */
  async watch({ id, you, status, seats, turn_seconds }) {
    const slow = turn_seconds >= this.meta.limits.slow_turn_seconds;
    if (this.looked || you == null || !slow || ["finished", "cancelled"].includes(status)) return;
    this.looked = true;
    const preferences = await setTimeZone();
    const waitsForOthers = seats.some((it) => it.seat !== you && !levelOf(it));
    if (!waitsForOthers || (inBrowser.get("offered") ?? id) !== id) return;
    const mayAsk = canNotify(this.meta) && !isBlocked() && !(await isSubscribed());
    if (mayAsk || needsHomeScreen()) this.values.push = true;
    if (!preferences.quiet_hours) this.values.quiet = true;
    inBrowser.set("offered", id);
    redraw();
  }

  async accept() {
    const { push, quiet } = this.values;
    const news = push && !needsHomeScreen() && (await turnOn());
    if (quiet) await call("PATCH", "/me/preferences", QUIET);
    this.close();
    if (push && needsHomeScreen()) return goToInstall(this.user);
    notify(news || (quiet ? "Your quiet hours are set." : ""));
  }

  close() {
    inBrowser.set("offered", true);
    this.values = {};
  }

  draw() {
    const { values } = this;
    return (
      Object.keys(values).length > 0 &&
      form(
        {
          class: "panel offer",
          "aria-label": "This game takes days",
          values,
          submit: () => this.accept(),
        },
        h("h2", "This game takes days"),
        "push" in values &&
          checkbox("Notify me when it is my turn", "push", {
            hint:
              needsHomeScreen() && "For that, Palace must be on your Home Screen. We show you how.",
          }),
        "quiet" in values &&
          checkbox("Leave me in peace from 23:00 to 07:00", "quiet", {
            hint: "Nothing rings then, and a clock that pauses stands still.",
          }),
        h(
          "div.row",
          button("No thanks", () => this.close()),
          submitButton("Turn on"),
        ),
      )
    );
  }
}

/** Follows this browser's zone, unless the user has chosen another. Resolves to the preferences. */
async function setTimeZone() {
  const preferences = await get("/me/preferences");
  const [stored, time_zone] = [preferences.time_zone, browserZone()];
  const chosen = stored !== inBrowser.get("zone") && hasChosenZone(preferences);
  if (!chosen && time_zone !== stored) {
    await call("PATCH", "/me/preferences", { time_zone }).catch(() => {}); // It may be unknown.
    inBrowser.set("zone", time_zone);
  }
  return preferences;
}
