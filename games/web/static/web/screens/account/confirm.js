// Where the link in a mail about a new address lands.

import { post } from "../../api.js";
import { h, main } from "../../dom.js";
import { form, submitButton } from "../../forms.js";
import { keyField, keyInLink } from "./steps.js";

/** @param {import("./steps.js").Steps} steps */
export function confirmAddress(steps) {
  /** @param {Api.ConfirmEmailRequest} values */
  async function submit({ key }) {
    const user = await post("/auth/email/confirm", { key }, { token: null });
    steps.show("Address confirmed", () => [
      h("p", `${user.email} is confirmed. You can close this page.`),
      h("a.button", { href: "/" }, "Play in the browser"),
    ]);
  }

  const values = { key: keyInLink() };
  steps.show("Confirm your address", () =>
    form({ class: "stacked", values, submit }, keyField(), submitButton("Confirm")),
  );
  // The form is drawn by then. Sending it puts any error beside the key.
  if (values.key) setTimeout(() => main.querySelector("form")?.requestSubmit());
}
