// What a suspended user sees in place of any screen that needs their account.

import { h } from "../dom.js";
import { button } from "../widgets.js";
import { moment } from "../words.js";
import { download } from "./account/overview.js";

/** @param {Partial<Api.Problem>} problem */
export const suspended = ({ reason, until }) =>
  h(
    "div.panel.narrow",
    h("h1", "Your account is suspended"),
    h("p", "The staff’s reason: ", h("bdi", reason)),
    h("p", until ? `You can play again from ${moment(until)}.` : "The suspension is for good."),
    h(
      "div.row",
      button("Download my data", download),
      h("a.button", { href: "/account/delete" }, "Delete my account"),
    ),
  );
