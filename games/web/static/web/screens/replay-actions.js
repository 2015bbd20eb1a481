// What can be done with a finished game: share it, export it, or play on from one of its moves.

import { signIn } from "../account.js";
import { call, get, post } from "../api.js";
import { ask, closingRow, confirmed } from "../dialogs.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { repeat } from "../repeat.js";
import { button, linkToCopy, saveFile } from "../widgets.js";
import { levelOf } from "../words.js";

const REFRESH_SECONDS = 10;

/** Resolves to a function that draws the share controls.
 * @param {string} id */
export async function sharing(id) {
  let link = await get(`/games/${id}/share`);
  // Another player can close the link, or open it. An answer from before a change here is stale.
  repeat(REFRESH_SECONDS, async () => {
    const before = link;
    const now = await get(`/games/${id}/share`);
    if (link === before) link = now;
  });
  async function share() {
    link = await post(`/games/${id}/share`);
  }
  async function stop() {
    const detail = "The link stops working for everyone who has it. Sharing again makes a new one.";
    if (!(await confirmed("Stop sharing this replay?", detail, "Close the link"))) return;
    link = await call("DELETE", `/games/${id}/share`);
  }
  return () =>
    link
      ? [linkToCopy("Share link", link.url), button("Stop sharing", stop)]
      : button("Share", share);
}

/** @param {string} id @param {string} [key] */
export async function download(id, key) {
  const record = JSON.stringify(await get(`/games/${id}/export`, { key }));
  saveFile(new Blob([record], { type: "application/json" }), `palace-${id}.json`);
}

/** Starts a practice game against bots from this frame, in the seat that is being viewed.
 * @param {Api.Game} frame @param {string} [key] */
export async function playOn({ id, version, you, seats }, key) {
  const seat = you ?? (await chooseSeat(seats));
  if (seat == null) return;
  await signIn();
  const game = await post("/games", {
    from: { game: id, version, seat, key },
    bots: seats.filter((it) => it.seat !== seat).map((it) => levelOf(it) ?? "normal"),
  });
  go(`/game/${game.id}`);
}

/** @param {Api.Seat[]} seats @returns {Promise<number | undefined>} */
const chooseSeat = (seats) =>
  ask("Play on in whose seat?", (close) => [
    seats.map(({ seat, name, place }) => !place && button(h("bdi", name), () => close(seat))),
    closingRow("Go back", close),
  ]);
