import assert from "node:assert/strict";
import { test } from "node:test";
import { rulesOfEntry, rulesOfMove } from "../src/index.js";
import { seat, view } from "./stand-in.js";

const rule = (code, fields) => ({
  code,
  moves: [],
  events: [],
  reasons: [],
  rank: null,
  ...fields,
});
const plays = (code) => rule(code, { moves: ["play"] });
const book = {
  sections: [
    { id: "turn", rules: [plays("play")] },
    {
      id: "powers",
      rules: [
        rule("lower", { rank: "7" }),
        rule("burn", { rank: "T", events: ["burned"], reasons: ["power"] }),
        rule("four", { events: ["burned"], reasons: ["four_of_a_kind"] }),
      ],
    },
    { id: "last_cards", rules: [plays("face_up"), plays("hand_with_face_up")] },
  ],
};
const codes = (rules) => rules.map((it) => it.code);
const played = (cards, ...more) => ({
  move: { type: "play", cards },
  events: [{ type: "played", zone: "hand", cards }, ...more],
});

test("a play is given the rules of the face-up cards only if it uses them", () => {
  const of = (hand, cards) =>
    codes(rulesOfMove(book, view(0, { seats: [seat({ hand })] }), { type: "play", cards }));
  assert.deepEqual(of(["QC"], ["QC"]), ["play"]);
  assert.deepEqual(of(["QC"], ["QC", "QD"]), ["hand_with_face_up", "play"]);
  assert.deepEqual(of([], ["QD"]), ["face_up", "play"]);
});

test("a burn is explained by its own cause", () => {
  const of = (cards, reason) =>
    codes(rulesOfEntry(book, played(cards, { type: "burned", reason })));
  assert.deepEqual(of(["TC"], "power"), ["burn", "play"]);
  assert.deepEqual(of(["4C"], "four_of_a_kind"), ["four", "play"]);
});

test("the card that lay on the pile counts until the pile is gone", () => {
  const after = (...earlier) => codes(rulesOfEntry(book, played(["4C"]), earlier));
  assert.deepEqual(after(played(["7C"])), ["lower", "play"]);
  assert.deepEqual(after(played(["7C"]), { events: [{ type: "picked_up" }] }), ["play"]);
});
