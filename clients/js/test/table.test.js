import assert from "node:assert/strict";
import { test } from "node:test";
import { Table } from "../src/table.js";
import { seat, standIn, view } from "./stand-in.js";

test("the table offers nothing while a move is on its way, and again after a refusal", async (t) => {
  const { palace, open, next } = standIn(t);
  const move = { type: "play", cards: ["5C"], version: 0 };
  const game = await open(view(0, { seats: [seat({ hand: ["5C"] })], legal_moves: [move] }));
  const table = new Table(palace, game, 0, () => {});
  table.pick("hand", 0);
  table.play(table.choice.main);
  assert.deepEqual([table.pending, table.choice.main], [move, null]);

  await (await next("POST /games/g/moves")).refuse(409, "not_your_turn");
  assert.deepEqual([table.pending, table.choice.main], [null, move]);
  assert.equal(table.refusal.message, "It is not your turn.");
});

test("a late refusal leaves the next move on its way", async (t) => {
  const { palace, open, next } = standIn(t);
  const table = new Table(palace, await open(view(0)), 0, () => {});
  table.play({ type: "match", cards: ["8S"], version: 0 });
  const overtaken = await next("POST /games/g/moves");
  await (await next("GET /games/g/stream")).send("game", view(1));
  const move = { type: "play", cards: ["8S"], version: 1 };
  table.play(move);
  await overtaken.refuse(409, "stale_version", { game: view(1) });
  assert.deepEqual(table.pending, move);
});

test("a second tap on a move that is on show already does not lock the table", async (t) => {
  const { palace, open, next } = standIn(t);
  const table = new Table(palace, await open(view(1)), 0, () => {});
  table.play({ type: "play", cards: ["8S"], version: 0 });
  await (await next("POST /games/g/moves")).answer(view(1));
  assert.equal(table.pending, null);
});
