// The way to the player's other game that is most urgent.

import { h } from "../dom.js";
import { waiting } from "../waiting.js";

/** @param {string} id */
export function nextGame(id) {
  const others = waiting.filter((game) => game.id !== id);
  return (
    others.length > 0 &&
    h("a.button", { key: "next", href: `/game/${others[0].id}` }, `Next game (${others.length})`)
  );
}
