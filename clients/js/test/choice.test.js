import assert from "node:assert/strict";
import { test } from "node:test";
import { Choice } from "../src/index.js";
import { describeMove } from "../src/words.js";
import { seat, view } from "./stand-in.js";

const play = (...cards) => ({ type: "play", cards, version: 0 });
const turn = (cards, legal_moves, fields) =>
  view(0, { seats: [seat(cards), seat()], legal_moves, ...fields });

test("taps make a listed move, with the suits that were tapped", () => {
  const hand = ["3C", "5C", "5H", "KD"];
  const choice = new Choice(turn({ hand }, [play("5C"), play("5C", "5H"), play("KD")]));
  assert.deepEqual(
    hand.map((_, at) => choice.canPick("hand", at)),
    [false, true, true, true],
  );
  const after = (index) => (choice.pick("hand", index), choice.main);
  assert.deepEqual(after(0), null);
  assert.deepEqual(after(2), play("5H"));
  assert.deepEqual(choice.others, [play("5C", "5H")]);
  assert.deepEqual(after(1), play("5H", "5C"));
  assert.deepEqual(after(3), play("KD"));
  assert.deepEqual(after(3), null);
});

test("in set-up, two taps swap a card of the hand with one on the table", () => {
  const choice = new Choice(turn({ hand: ["AS"], face_up: ["3C"] }, [{ type: "ready" }]));
  choice.pick("hand", 0);
  choice.pick("face_up", 0);
  assert.deepEqual([choice.main, choice.cards.hand], [{ type: "ready", face_up: ["AS"] }, ["3C"]]);
});

test("picked cards outlast other people's moves, but not the player's own", () => {
  const first = new Choice(turn({ hand: ["5C"] }, [play("5C")]));
  first.pick("hand", 0);
  const later = (fields) =>
    new Choice(turn({ hand: ["3C", "5C"] }, [play("5C")], fields), first.draft).picked;
  assert.deepEqual([later(), later({ your_last_version: 1 })], [[1], []]);
});

test("a move from a newer server is offered as a button, with words", () => {
  const wish = { type: "make_a_wish", rank: "Q", version: 0 };
  assert.deepEqual(new Choice(turn({ hand: ["5C"] }, [wish])).others, [wish]);
  assert.equal(describeMove(undefined, wish), "make a wish queen");
});

test("a spectator can pick nothing", () => {
  const choice = new Choice(view(0, { you: null }));
  assert.deepEqual([choice.canPick("hand", 0), choice.main, choice.others], [false, null, []]);
});

test("cards of two ranks are picked together only if a listed play has both", () => {
  const listed = [play("5C"), play("QC"), play("QC", "QH"), play("XR"), play("QC", "XR")];
  const choice = new Choice(turn({ hand: ["5C", "QC", "QH", "XR"] }, listed));
  const after = (index) => (choice.pick("hand", index), choice.main);
  assert.deepEqual(after(2), play("QH"));
  assert.deepEqual(choice.others, [play("QC", "QH")]);
  assert.deepEqual(after(3), play("QH", "XR"));
  assert.deepEqual(after(0), play("5C"));
  assert.deepEqual(after(3), play("XR"));
});
