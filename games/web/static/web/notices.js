// The messages that stand outside the screen.

import { must } from "./must.js";

const NOTICE_MS = 6000;

/** @param {string} id @param {string} text */
function put(id, text) {
  const element = must(document.getElementById(id));
  if (element.textContent !== text) element.textContent = text;
}

let timer = 0;

/** Shows a message for a few seconds.
 * @param {string} text */
export function notify(text) {
  put("notice", text);
  clearTimeout(timer);
  timer = setTimeout(() => put("notice", ""), NOTICE_MS);
}

/** Shows a message that must not be missed, until it is tapped or the screen is left.
 * @param {string} text */
export const setBanner = (text) => put("banner", text);

/** @param {string} text */
export const setAnnouncement = (text) => put("announcement", text);

/** @param {boolean} offline */
export function setOffline(offline) {
  const text = navigator.onLine ? "No answer. Trying again…" : "Offline. Reconnecting…";
  put("offline", offline ? text : "");
}
