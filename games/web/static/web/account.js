// The visitor becomes a guest only when they first need a seat.

import { call, get, post, token } from "./api.js";
import { h } from "./dom.js";
import { field } from "./forms.js";

export const currentUser = async () => (token.get() ? get("/me") : null);

/** Signs in as a guest if need be. `name` is what was typed in `nameField`, if it was shown.
 * @param {Api.User | null} [user] @param {string} [name] */
export async function signIn(user, name) {
  name = name?.trim() || undefined;
  if (!token.get()) token.set((await post("/auth/guest", { name })).token);
  else if (name && name !== user?.name) await call("PUT", "/me/name", { name });
}

/** @param {string} [label] @param {Attributes} [attributes] */
export const nameField = (label = "Your name", attributes) =>
  field(label, "name", { placeholder: "Optional", autocomplete: "nickname", ...attributes });

/** Show this to a user who has games. Only a guest could lose them.
 * @param {Api.User} user */
export const offerOfAnAccount = (user) =>
  user.guest &&
  h(
    "section.panel.offer",
    h("p.detail", "You are a guest: if this browser is cleared, your games are lost."),
    h("a.button", { href: "/account" }, "Keep them with an account"),
  );

/** For a visitor who is about to sit down as a new guest. They come back here afterwards.
 * @param {Api.User | null} user */
export const logInFirst = (user) =>
  !user && h("a.detail", { href: `/account?next=${location.pathname}` }, "Played before? Log in");
