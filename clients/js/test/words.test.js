import assert from "node:assert/strict";
import { test } from "node:test";
import { outcome, powerOf, progress } from "../src/words.js";
import { seat, view } from "./stand-in.js";

const seats = [seat({ name: "Ada", place: 1 }), seat({ name: "Bo", place: 2 })];

for (const [fields, atTheTable, inTheInbox] of [
  [{}, "You won!", "1st"],
  [{ you: 1 }, "You lost", "Lost"],
  [{ void: true }, "No result", "No result"],
  [{ void: true, practice: true }, "You won!", "1st"],
  [{ void: true, abandoned: true }, "Abandoned", "Abandoned"],
]) {
  test(`a game that ended with ${JSON.stringify(fields)} reads "${atTheTable}"`, () => {
    const game = view(9, { status: "finished", seats, loser: 1, ...fields });
    assert.deepEqual([outcome(game), progress(game)], [atTheTable, inTheInbox]);
  });
}

test("an onlooker is told nothing until someone has lost", () => {
  const told = [null, 1].map((loser) => outcome(view(9, { you: null, seats, loser })));
  assert.deepEqual(told, [null, "Bo lost"]);
});

test("a power is named in words", () => {
  const game = view(0, { rules: { powers: { 7: "high_or_low" } } });
  const powers = ["7C", "8C", null].map((card) => powerOf(game, card));
  assert.deepEqual(powers, ["high or low", undefined, undefined]);
});
