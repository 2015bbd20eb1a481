// Asking Apple, Google or another provider who this is. The browser goes there and comes back.

import { inTab } from "../../storage.js";
import { button } from "../../widgets.js";
import { capital } from "../../words.js";
import { dropKeyFromLink } from "./steps.js";

/** @param {ArrayBuffer | Uint8Array} bytes */
const hex = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

const thisPage = () => location.origin + location.pathname;

/** `purpose` is kept for the return.
 * @param {Api.WebSignIn} way @param {Remembered["purpose"]} [purpose] */
export async function goTo({ provider, url }, purpose) {
  inTab.set("purpose", purpose);
  const nonce = hex(crypto.getRandomValues(new Uint8Array(16)));
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(nonce));
  inTab.set("provider", { provider, nonce });
  const address = new URL(url);
  address.searchParams.set("nonce", hex(digest));
  address.searchParams.set("redirect_uri", thisPage());
  location.assign(address);
}

/** @param {Api.WebSignIn} way @param {Remembered["purpose"]} [purpose] */
export const continueWith = (way, purpose, kind = button) =>
  kind(`Continue with ${capital(way.provider)}`, () => goTo(way, purpose));

export function takePurpose() {
  const purpose = inTab.get("purpose");
  inTab.set("purpose", null);
  return purpose ?? {};
}

/** The body for /auth/oidc, once, if this tab has just come back from a provider. */
export function takeAnswer() {
  const asked = inTab.get("provider");
  const answer = new URLSearchParams(location.hash.slice(1));
  inTab.set("provider", null);
  dropKeyFromLink();
  if (!asked || !answer.size) return null;
  const id_token = answer.get("id_token");
  if (id_token == null) throw new Error(`${capital(asked.provider)} did not sign you in.`);
  return { ...asked, id_token, authorization_code: answer.get("code"), redirect_uri: thisPage() };
}
