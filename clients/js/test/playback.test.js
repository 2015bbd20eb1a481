import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback, steps } from "../src/index.js";
import { seat, settle, view } from "./stand-in.js";

test("each step has the cards where its event leaves them, and an unknown event moves none", () => {
  const before = view(0, { seats: [seat({ hand: ["TC"] })], pile: ["4D"], draw_count: 1 });
  const untouched = structuredClone(before);
  const events = [
    { type: "played", seat: 0, zone: "hand", cards: ["TC"] },
    { type: "fireworks", seat: 0, cards: ["4D"] },
    { type: "burned", cards: ["4D", "TC"] },
    { type: "drew", seat: 0, count: 1, cards: ["AS"] },
  ];
  const after = view(1, { last_move: { move: { type: "play" }, events } });
  const tables = steps(before, after).map(({ view: it }) => `${it.seats[0].hand}|${it.pile}`);
  assert.deepEqual(tables, ["|4D,TC", "|4D,TC", "|", "AS|"]);
  assert.deepEqual(before, untouched);
  assert.deepEqual(steps(before, { ...after, version: 2 }), []);
});

async function played(...views) {
  const calls = [];
  const playback = new Playback(view(0), {
    animate: async ({ version }) => calls.push(`animate ${version}`),
    show: ({ version }) => calls.push(`show ${version}`),
  });
  for (const it of views) playback.push(it);
  await settle();
  return calls.join(", ");
}

test("a playback that falls behind shows every view, and animates fewer", async () => {
  assert.equal(
    await played(view(1), view(2), view(3), view(4)),
    "animate 1, show 1, show 2, animate 3, show 3, animate 4, show 4",
  );
});

test("neither a jump nor a chance to cut in waits for an animation", async () => {
  assert.equal(await played(view(5)), "show 5");
  assert.equal(await played(view(1, { legal_moves: [{ type: "cut_in" }] })), "show 1");
});
