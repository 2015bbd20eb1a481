// Two players and a bot play each rule set by taps, on a bad network. It prints what they saw.

import assert from "node:assert/strict";
import { Choice, isProblem, Palace, steps } from "palace-client";
import { badNetwork } from "./bad-network.js";

const network = await badNetwork(process.argv[2]);

async function player(name) {
  const kept = new Map();
  const storage = {
    getItem: async (key) => kept.get(key),
    setItem: async (key, value) => kept.set(key, value),
    removeItem: async (key) => kept.delete(key),
  };
  const palace = new Palace({ url: network.url, storage });
  await palace.start({ name });
  return palace;
}

function tap(view) {
  const choice = new Choice(view);
  if (choice.swapping) return choice.main;
  const zone = choice.zoneInUse;
  const indexes = [...choice.cards[zone].keys()];
  const playable = indexes.find((at) => choice.movesWith("play", zone, at).length);
  choice.pick(zone, playable ?? indexes.find((at) => choice.canPick(zone, at)));
  return [
    choice.longerPlays.at(-1),
    choice.main,
    ...view.seats[view.you].face_down.map((slot) => choice.flip(slot)),
    ...view.seats.map(({ seat }) => choice.target(seat)),
    ...choice.others,
  ].find(Boolean);
}

const cardsIn = ({ pile, draw_count, seats, you }) => [
  [pile, draw_count, seats[you].hand.toSorted()],
  seats.map((it) => [it.hand_count, it.face_up.toSorted(), it.face_down]),
];

function playOut(game) {
  const [seen, moves] = [[], []];
  let before;
  return new Promise((resolve, reject) => {
    game.subscribe((view) => {
      seen.push(view.version);
      const last = before?.status === "playing" && steps(before, view).at(-1);
      if (last) assert.deepEqual(cardsIn(last.view), cardsIn(view));
      before = view;
      if (view.status === "finished") {
        const made = Promise.all(moves).then((all) => all.filter(Boolean));
        resolve(made.then((made) => ({ seat: view.you, seen, made })));
      } else if (view === game.view && view.legal_moves.length && !game.pending) {
        const move = tap(view);
        const overtaken = (error) => (isProblem(error, "stale_version") ? null : reject(error));
        moves.push(game.play(move).then(() => move, overtaken));
      }
    }, reject);
  });
}

async function playRuleSet({ name }) {
  const [ada, bo] = await Promise.all([player("Ada"), player("Bo")]);
  const table = { rule_set: name, players: 3, bots: ["normal"], pace_seconds: 0, seed: 1 };
  const { id, view } = await ada.createGame(table);
  const games = [await bo.joinGame(view.invite_code), await ada.openGame(id)];
  const players = await Promise.all(games.map(playOut));
  const report = { id, token: await ada.token(), players };
  for (const palace of [ada, bo]) palace.close();
  return report;
}

const reader = await player("Cy");
const ruleSets = await reader.get("/rule-sets");
reader.close();
const games = await Promise.all(ruleSets.results.map(playRuleSet));
console.log(JSON.stringify({ games, faults: network.faults }));
