// Whether this browser is notified.

import { post } from "../../api.js";
import { h } from "../../dom.js";
import { needsHomeScreen } from "../../installed.js";
import { notify } from "../../notices.js";
import { canNotify, isBlocked, turnOff, turnOn } from "../../notifications.js";
import { button, panel, primary } from "../../widgets.js";
import { goToInstall } from "../install.js";

/** @param {import("./overview.js").Account} account */
export function notifications({ user, meta, devices, reload }) {
  /** @param {string} state @param {Child[]} actions */
  const show = (state, ...actions) => panel("Notifications", h("p", state), h("div.row", actions));
  const test = () => post("/me/push/test").then(() => notify("A test is on its way."));

  if (needsHomeScreen()) {
    const add = primary("Show me how", () => goToInstall(user));
    return show("They need Palace on your Home Screen.", add);
  }
  if (!canNotify(meta)) {
    return show(isSecureContext ? "This browser cannot get them." : "They need an https address.");
  }
  if (isBlocked()) return show("They are blocked in this browser’s settings for this site.");
  if (!devices.some((it) => it.current && it.push)) {
    const on = primary("Turn on notifications", () => turnOn().then(notify).then(reload));
    return show("They are off in this browser.", on);
  }
  const off = button("Turn off", () => turnOff().then(reload));
  return show("They are on in this browser.", button("Send a test", test), off);
}
