// The devices that are signed in.

import { isProblem } from "/static/palace-client/index.js";
import { call, post, secondsSince, token } from "../../api.js";
import { confirmed } from "../../dialogs.js";
import { h } from "../../dom.js";
import { go } from "../../navigation.js";
import { notify } from "../../notices.js";
import { button, nameAndDetails, panel } from "../../widgets.js";
import { duration } from "../../words.js";
import { change } from "./changes.js";

// The order matters: Edge's User-Agent also names Chrome, and Chrome's names Safari.
/** @type {Words} */
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];
const SEEN_TO_SECONDS = 2 * 3600; // `last_seen_at` is only kept to the hour.

/** @param {string} agent */
function deviceName(agent) {
  const browser = Object.keys(BROWSERS).find((it) => agent.includes(`${it}/`));
  const system = SYSTEMS.find((it) => agent.includes(it));
  return browser && system ? `${BROWSERS[browser]} on ${system}` : agent || "Unknown device";
}

/** @param {Api.Device} device */
function lastUsed({ current, last_seen_at }) {
  if (current) return "This browser";
  const seconds = secondsSince(last_seen_at);
  return seconds < SEEN_TO_SECONDS ? "Used lately" : `Used ${duration(seconds)} ago`;
}

/** @param {import("./overview.js").Account} account */
export function devices(account) {
  const { user, devices, reload } = account;

  async function logOut() {
    // Another device on the list may have been cleared or lost since.
    const detail =
      devices.length === 1
        ? "This browser is the only way to your games. You will lose them for good."
        : "Unless one of your other devices is still signed in, you will lose your games for good.";
    const question = "Log out without an account?";
    const answer = devices.length === 1 ? "Lose my games" : "Log out";
    if (user.guest && !(await confirmed(question, detail, answer))) return;
    await post("/auth/logout");
    token.clear();
    go("/account");
    notify("You are logged out.");
  }

  /** @param {string} id @param {string} name */
  async function signOut(id, name) {
    const detail = "It will need your password, or a new code, to get back in.";
    if (!(await confirmed(`Sign out ${name}?`, detail, "Sign out"))) return;
    // If it is not found, it has signed itself out meanwhile.
    await call("DELETE", `/me/devices/${id}`).catch((error) => {
      if (!isProblem(error, "not_found")) throw error;
    });
    await reload();
  }

  /** @param {Api.Device} device */
  function row(device) {
    const name = deviceName(device.user_agent);
    return h(
      "li",
      { key: device.id },
      nameAndDetails(name, lastUsed(device)),
      device.current
        ? button("Log out", logOut)
        : button("Sign out", () => signOut(device.id, name), { "aria-label": `Sign out ${name}` }),
    );
  }

  return panel(
    "Devices",
    h("ul.rows.settings", devices.toSorted((a, b) => +b.current - +a.current).map(row)),
    button("Add a device", () => change(account, { name: "addDevice" })),
  );
}
