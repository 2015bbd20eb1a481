// Adding the table to an iPhone's Home Screen. The app does not share Safari's storage, so it
// starts at this page, whose address holds a code that signs the guest in.

import { isProblem } from "/static/palace-client/index.js";
import { post, token } from "../api.js";
import { h } from "../dom.js";
import { isInstalled } from "../installed.js";
import { go, setTitle } from "../navigation.js";
import { setBanner } from "../notices.js";

/** The page is loaded afresh, as Safari reads the manifest only once.
 * @param {Api.User | null} user */
export async function goToInstall(user) {
  const transfer = user?.guest && (await post("/auth/transfer"));
  location.assign(transfer ? `/install?code=${transfer.code}` : "/install");
}

export async function install() {
  const code = new URLSearchParams(location.search).get("code");
  if (isInstalled()) return start(code);
  setTitle("Add to the Home Screen");
  const last = code
    ? "Open Palace from your Home Screen within ten minutes, and your games are there."
    : "Open Palace from your Home Screen, and log in.";
  const steps = [
    "Tap Safari’s Share button, the square with an arrow. It may be under ⋯.",
    "Choose “Add to Home Screen”, and then Add.",
    last,
    "Open your game there, and turn notifications on.",
  ];
  return () =>
    h(
      "div.panel.narrow",
      h("h1", "Add Palace to your Home Screen"),
      h("p", "An iPhone or iPad gives notifications only to an app that is there."),
      h(
        "ol.steps",
        steps.map((step) => h("li", step)),
      ),
      code && h("p.detail", "Do not send this page to anyone: it would let them play as you."),
      h("a.button", { href: "/" }, "Back to my games"),
    );
}

/** The app starts here every time, and has a token after the first.
 * @param {string | null} code */
async function start(code) {
  try {
    if (code && !token.get()) token.set((await post("/auth/redeem", { code })).token);
  } catch (error) {
    if (!isProblem(error, "bad_credentials", "invalid")) throw error;
  }
  go(token.get() ? "/" : "/account", { replace: true });
  if (code && !token.get()) {
    setBanner("To bring your games from Safari, open Account there and choose “Add a device”.");
  }
}
