// What can be done with a finished game: share it, export it, or play on from one of its moves.

import { currentUser, signIn } from "../account.js";
import { call, createGame, get, post } from "../api.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { notify } from "../notices.js";
import { button, linkToCopy } from "../widgets.js";

/** Returns a function that draws the share controls. */
export function sharing(id, redraw) {
  let url = null;
  async function share() {
    const { key } = await post(`/games/${id}/share`);
    url = `${location.origin}/replay/${id}?${new URLSearchParams({ key })}`;
    redraw();
  }
  async function stop() {
    await call("DELETE", `/games/${id}/share`);
    url = null;
    notify("The link no longer works.");
    redraw();
  }
  return () => [
    button(url ? "Stop sharing" : "Share", url ? stop : share),
    url && linkToCopy("Share link", url),
  ];
}

export async function download(id, key) {
  const record = JSON.stringify(await get(`/games/${id}/export`, { key }));
  const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
  h("a", { href, download: `palace-${id}.json` }).click();
  URL.revokeObjectURL(href);
}

/** Starts a practice game against bots from this frame, in the seat that is being viewed. */
export async function playOn(view, key) {
  const query = { key, version: view.version, reveal: true };
  const { position } = await get(`/games/${view.id}/replay`, query);
  if (!position)
    return notify(
      "A game can start only at an ordinary turn with everyone still in. Try another move.",
    );
  // Whoever opens a practice game sits in seat 0.
  const seat = view.you ?? 0;
  const rotated = (seats) => [...seats.slice(seat), ...seats.slice(0, seat)];
  const turn = (position.turn - seat + view.seats.length) % view.seats.length;
  if (!(await currentUser())) await signIn();
  const game = await createGame({
    rule_set: view.rule_set,
    rules: view.rules,
    position: { ...position, seats: rotated(position.seats), turn },
    bots: rotated(view.seats)
      .slice(1)
      .map(({ bot }) => bot ?? "normal"),
  });
  go(`/game/${game.id}`);
}
