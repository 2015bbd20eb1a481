import assert from "node:assert/strict";
import { test } from "node:test";
import { labelled } from "../src/words.js";
import { standIn } from "./stand-in.js";

const league = (round, status = "running") => ({ id: "l", round, status, tables: [] });

async function followed(t) {
  const parts = standIn(t);
  const joining = parts.palace.joinLeague("https://palace.example/league/R4TN8BQC?from=chat");
  const request = await parts.next("POST /leagues/join");
  assert.deepEqual(request.body, { code: "R4TN8BQC" });
  await request.answer(league(0, "open"));
  const [it, seen] = [await joining, []];
  it.subscribe(
    (view) => seen.push(view.round),
    (error) => seen.push(error.code),
  );
  return { ...parts, it, seen };
}

test("a league is read again while it runs, and only a change is told", async (t) => {
  const { next, pass, requests, seen } = await followed(t);
  for (const view of [league(1), league(1), league(2, "finished")]) {
    await pass(5);
    await (await next("GET /leagues/l")).answer(view);
  }
  await pass(60);
  assert.deepEqual([seen, requests], [[0, 1, 2], []]);
});

test("a slow read does not undo the start", async (t) => {
  const { it, next, pass, seen } = await followed(t);
  await pass(5);
  const slow = await next("GET /leagues/l");
  it.start();
  await (await next("POST /leagues/l/start")).answer(league(1));
  await slow.answer(league(0, "open"));
  assert.deepEqual([seen, it.view.status], [[0, 1], "running"]);
});

test("a hidden app reads nothing, and someone who was removed is told once", async (t) => {
  const { palace, next, pass, requests, seen } = await followed(t);
  palace.setVisible(false);
  await pass(30);
  assert.deepEqual(requests, []);
  palace.setVisible(true);
  await (await next("GET /leagues/l")).refuse(404, "not_found");
  await pass(30);
  assert.deepEqual([seen, requests], [[0, "not_found"], []]);
});

test("only a bot account's name is marked", () => {
  const names = [true, "external", "easy", false, null].map((bot) => labelled({ name: "A", bot }));
  assert.deepEqual(names, ["A (bot)", "A (bot)", "A", "A", "A"]);
});
