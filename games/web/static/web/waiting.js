// The games that need the player. The tab's title and the app's badge count them.

import { palace, token } from "./api.js";
import { redraw } from "./dom.js";
import { setTitleCount } from "./navigation.js";

const [REFRESH_MS, HIDDEN_REFRESH_MS] = [20_000, 60_000];

/** The most urgent first. @type {Api.GameSummary[]} */
export let waiting = [];
let [timer, asked] = [0, 0];

/** @param {number} count */
export function showWaiting(count) {
  setTitleCount(count);
  navigator.setAppBadge?.(count).catch(() => {});
}

/** It repeats on a timer, on every screen, so a failure is ignored. */
export async function refreshWaiting() {
  clearTimeout(timer);
  timer = setTimeout(refreshWaiting, document.hidden ? HIDDEN_REFRESH_MS : REFRESH_MS);
  const mine = ++asked;
  const games = await load().catch(() => null);
  if (!games || mine !== asked) return;
  waiting = games.sort((a, b) => Date.parse(a.deadline ?? "") - Date.parse(b.deadline ?? ""));
  showWaiting(waiting.length);
  redraw();
}

/** Refreshes the list if a stream's news of a game disagrees with it.
 * @param {{id: string, needs_you: boolean}} game */
export function noteGame({ id, needs_you }) {
  if (needs_you !== waiting.some((it) => it.id === id)) refreshWaiting();
}

/** @returns {Promise<Api.GameSummary[]>} */
async function load() {
  if (!token.get()) return [];
  return (await palace.get("/games", { needs_you: true, limit: 200 }, { once: true })).results;
}

document.addEventListener("visibilitychange", () => document.hidden || refreshWaiting());
