import assert from "node:assert/strict";
import { test } from "node:test";
import { settle, standIn, view } from "./stand-in.js";

const MOVE = { type: "play", cards: ["5C"], version: 0 };
const [MOVES, STREAM] = ["POST /games/g/moves", "GET /games/g/stream"];

function versionsOf(game, refused) {
  const versions = [];
  game.subscribe((it) => versions.push(it.version), refused);
  return versions;
}

test("an answer that overtakes the stream waits for the versions between", async (t) => {
  const { open, next } = standIn(t);
  const game = await open(view(0));
  const versions = versionsOf(game);
  const stream = await next(STREAM);
  game.play(MOVE);
  await (await next(MOVES)).answer(view(3));
  assert.deepEqual([versions, game.view.version], [[0], 3]);
  for (const version of [1, 2, 3, 4]) await stream.send("game", view(version));
  assert.deepEqual(versions, [0, 1, 2, 3, 4]);
});

test("a move is stored before it is sent, and the next run sends it", async (t) => {
  const first = standIn(t);
  (await first.open(view(0))).play(MOVE);
  await first.next(MOVES);
  assert.match(first.storage.kept.get("palace.moves"), /5C/);
  first.palace.close();
  await settle();

  const { open, next, storage } = standIn(t, first.storage);
  const game = await open(view(0));
  assert.deepEqual(game.pending, MOVE);
  const again = await next(MOVES);
  await again.answer(view(1));
  assert.deepEqual([again.body, game.pending, game.view.version], [MOVE, null, 1]);
  assert.equal(storage.kept.get("palace.moves"), "{}");
});

test("one person's stored move is not made for the next", async (t) => {
  const first = standIn(t);
  (await first.open(view(0))).play({ type: "resign" });
  await first.next(MOVES);
  first.palace.close();

  const { palace, open, requests } = standIn(t, first.storage);
  await palace.setToken("bo");
  await open(view(0));
  assert.deepEqual(requests, []);
});

test("a stale move is refused with the newer view, and is not sent again", async (t) => {
  const { open, next, pass, requests } = standIn(t);
  const game = await open(view(0));
  const refused = assert.rejects(game.play(MOVE), { code: "stale_version", game: view(2) });
  await (await next(MOVES)).refuse(409, "stale_version", { game: view(2) });
  await refused;
  await pass(10);
  assert.deepEqual([game.view.version, game.pending, requests], [2, null, []]);
});

test("a double tap is one move, and another move must wait", async (t) => {
  const { open, next, requests } = standIn(t);
  const game = await open(view(0));
  const taps = Promise.all([game.play(MOVE), game.play(MOVE)]);
  await assert.rejects(game.play({ ...MOVE, cards: ["9C"] }), { code: "move_pending" });
  await (await next(MOVES)).answer(view(1));
  assert.deepEqual([await taps, requests], [[view(1), view(1)], []]);
  await assert.rejects(game.play(undefined), { code: "invalid" });
});

test("a stream resumes after its last whole event, and passes over an unknown one", async (t) => {
  const { open, next, pass } = standIn(t);
  const versions = versionsOf(await open(view(0)));
  const stream = await next(STREAM);
  await stream.write("event: fireworks\ndata: {}\n\n");
  await stream.send("game", view(1));
  await stream.write('id: 3\nevent: game\ndata: {"vers');
  await stream.fail();
  await pass(1);
  const resumed = await next(STREAM);
  await resumed.send("game", view(2));
  assert.deepEqual(
    [stream, resumed].map((it) => it.headers["Last-Event-ID"]),
    ["1", "2"],
  );
  assert.deepEqual(versions, [0, 1, 2]);
});

test("a letter that is split between chunks arrives whole", async (t) => {
  const { open, next } = standIn(t);
  const game = await open(view(0));
  versionsOf(game);
  const stream = await next(STREAM);
  const bytes = Buffer.from(`event: game\ndata: ${JSON.stringify(view(1, { name: "Zoë" }))}\n\n`);
  const cut = bytes.indexOf("ë") + 1;
  for (const chunk of [bytes.subarray(0, cut), bytes.subarray(cut)]) await stream.write(chunk);
  assert.equal(game.view.name, "Zoë");
});

test("a stream that falls silent is replaced, and one with comments is kept", async (t) => {
  const { open, next, pass } = standIn(t);
  versionsOf(await open(view(0)));
  const stream = await next(STREAM);
  for (let beat = 0; beat < 3; beat++) {
    await stream.write(": alive\n\n");
    await pass(15);
  }
  assert.ok(!stream.signal.aborted);
  await pass(8);
  assert.ok(stream.signal.aborted);
  await next(STREAM);
});

test("a hidden app holds no stream, and resumes as soon as it is shown", async (t) => {
  const { palace, open, next, pass, requests } = standIn(t);
  versionsOf(await open(view(0)));
  const stream = await next(STREAM);
  await stream.send("game", view(1));
  palace.setVisible(false);
  await pass(60);
  assert.deepEqual([stream.signal.aborted, requests, palace.offline], [true, [], false]);
  palace.setVisible(true);
  assert.equal((await next(STREAM)).headers["Last-Event-ID"], "2");
});

test("the last subscriber to leave ends the stream", async (t) => {
  const { open, next } = standIn(t);
  const game = await open(view(0));
  const stops = [game.subscribe(() => {}), game.subscribe(() => {})];
  const stream = await next(STREAM);
  const ended = stops.map((stop) => (stop(), stream.signal.aborted));
  assert.deepEqual(ended, [false, true]);
});

test("a player who may no longer see the game is told once", async (t) => {
  const { open, next, pass, requests } = standIn(t);
  const codes = [];
  versionsOf(await open(view(0)), (problem) => codes.push(problem.code));
  await (await next(STREAM)).refuse(404, "not_found");
  await pass(10);
  assert.deepEqual([codes, requests], [["not_found"], []]);
});
