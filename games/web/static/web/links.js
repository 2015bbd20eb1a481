// Reads links as people paste them: in any case, with a sentence's punctuation, or cut short.

import { DeadEnd } from "./navigation.js";

const KEY_LENGTH = 32;

const cutOff = () =>
  new DeadEnd(
    "This link is not complete",
    "Part of it is missing. Copy the whole link, or ask for it again.",
  );

export const noSuchPage = () =>
  new DeadEnd("There is no such page", "Check that the whole link was copied.");

/** @param {"table" | "league"} kind @param {string} code */
export const noSuchCode = (kind, code) =>
  new DeadEnd(
    `No ${kind} has the code ${code}`,
    "The link may be cut off or mistyped. Copy the whole link, or ask for it again.",
  );

export function gameId(text = "") {
  const [id] = text.toLowerCase().match(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/) ?? [];
  if (!id) throw cutOff();
  return id;
}

export function inviteCode(text = "") {
  const [code] = text.replaceAll("%20", "").match(/^[0-9a-z]+/i) ?? [];
  if (!code) throw cutOff();
  return code.toUpperCase();
}

/** The share key in the address, if it has one. */
export function shareKey() {
  const [, key] = location.search.toLowerCase().match(/[?&]key=([0-9a-f]*)/) ?? [];
  if (key != null && key.length < KEY_LENGTH) throw cutOff();
  return key?.slice(0, KEY_LENGTH);
}
