import assert from "node:assert/strict";
import { test } from "node:test";
import { standIn } from "./stand-in.js";

const summary = (id, revision, fields) => ({
  ...{ id, revision, status: "playing", needs_you: false, unread: 0 },
  ...{ deadline: null, active_at: "2030-01-01T00:00:00Z", ...fields },
});
const synced = (fields) => ({
  ...{ games: [], removed: [], unread: [], invitations: [], counts: {} },
  ...fields,
});
const idsOf = ({ games }) => games.map((it) => it.id);

async function subscribed(t, games) {
  const parts = standIn(t);
  const { palace, next } = parts;
  const states = [];
  palace.inbox.subscribe((state) => states.push(state));
  await (
    await next("GET /games?status=finished&imported=false")
  ).answer({ results: games, next: null });
  await (await next("POST /me/sync")).answer(synced());
  const stream = await next("GET /me/stream");
  await stream.write(": open\n\n");
  await (await next("POST /me/sync")).answer(synced());
  return { ...parts, stream, states };
}

test("a game that comes to need the player goes first, and an older summary is ignored", async (t) => {
  const { stream, states } = await subscribed(t, [summary("a", 1), summary("b", 1)]);
  await stream.send("summary", summary("b", 3, { needs_you: true }));
  await stream.send("summary", summary("b", 2));
  assert.deepEqual(idsOf(states.at(-1)), ["b", "a"]);
  assert.equal(states.at(-1).counts.needs_you, 1);
});

test("waking syncs what the stream missed", async (t) => {
  const { palace, next, pass, states } = await subscribed(t, [summary("a", 1), summary("b", 4)]);
  palace.setVisible(false);
  await pass(1);
  palace.setVisible(true);
  await (await next("GET /me/stream")).write(": open\n\n");
  const sync = await next("POST /me/sync");
  const unread = [{ id: "b", count: 2 }];
  await sync.answer(synced({ removed: ["a"], games: [summary("c", 1)], unread }));

  assert.deepEqual(sync.body.have.map(Object.values), [
    ["a", 1],
    ["b", 4],
  ]);
  assert.deepEqual(
    states.at(-1).games.map((it) => [it.id, it.unread]),
    [
      ["b", 2],
      ["c", 0],
    ],
  );
});

test("the next person to sign in sees none of the last one's games", async (t) => {
  const { palace, next, stream } = await subscribed(t, [summary("a", 1)]);
  await palace.setToken("bo");
  assert.deepEqual([palace.inbox.state, stream.signal.aborted], [null, true]);
  assert.equal((await next("GET /me/stream")).headers.Authorization, "Bearer bo");
});
