import assert from "node:assert/strict";
import { test } from "node:test";
import { isProblem, Palace } from "../src/index.js";
import { newStorage, settle, standIn } from "./stand-in.js";

test("bad settings are refused in words", () => {
  const url = "https://palace.example";
  assert.throws(() => new Palace({ url: `${url}/api/v1`, storage: newStorage() }), /origin/);
  assert.throws(() => new Palace({ url, storage: new Map() }), /getItem/);
  assert.throws(() => new Palace({ url, storage: newStorage(), crypto: null }), /expo-crypto/);
});

test("two starts at once make one guest, and store its token", async (t) => {
  const { palace, storage, requests, next } = standIn(t, newStorage({}));
  const starts = Promise.all([palace.start({ name: "Ada" }), palace.start({ name: "Ada" })]);
  await (await next("POST /auth/guest")).answer({ token: "new", user: { name: "Ada" } }, 201);
  assert.deepEqual(await starts, [{ name: "Ada" }, { name: "Ada" }]);
  assert.equal(storage.kept.get("palace.token"), "new");
  assert.deepEqual(requests, []);
});

test("a stored token outlasts an outage, and gives way to a guest once it is refused", async (t) => {
  const { palace, storage, next, pass } = standIn(t);
  const signedOut = t.mock.fn();
  palace.on("signedout", signedOut);
  const starting = palace.start();
  await (await next("GET /me")).refuse(503, "unavailable");
  assert.equal(storage.kept.get("palace.token"), "ada");
  await pass(1);
  await (await next("GET /me")).refuse(401, "not_authenticated");
  await (await next("POST /auth/guest")).answer({ token: "new", user: { name: "Bo" } }, 201);
  assert.deepEqual(await starting, { name: "Bo" });
  assert.equal(signedOut.mock.callCount(), 1);
});

test("a lost and an unanswered call are repeated under one key, offline meanwhile", async (t) => {
  const { palace, next, pass } = standIn(t);
  const states = [];
  palace.on("offline", (offline) => states.push(offline));
  const call = palace.post("/games", { bots: ["easy"] });
  const lost = await next("POST /games");
  await lost.fail();
  await pass(1);
  const unanswered = await next("POST /games");
  await pass(5);
  const last = await next("POST /games");
  await last.answer({ id: "g" }, 201);
  palace.post("/games").catch(() => {});
  const other = await next("POST /games");

  assert.deepEqual(await call, { id: "g" });
  const keys = [lost, unanswered, last, other].map((it) => it.headers["Idempotency-Key"]);
  assert.deepEqual(keys.slice(1, 3), [keys[0], keys[0]]);
  assert.notEqual(keys[3], keys[0]);
  assert.match(keys[0], /^[0-9a-f]{32}$/);
  assert.deepEqual(states, [true, false]);
});

test("an answer whose body stalls is asked for again", async (t) => {
  const { palace, next, pass } = standIn(t);
  const call = palace.get("/me");
  await (await next("GET /me")).write('{"na');
  await pass(5);
  await (await next("GET /me")).answer({ name: "Ada" });
  assert.deepEqual(await call, { name: "Ada" });
});

test("a short Retry-After is waited for, and a long one is told", async (t) => {
  const { palace, requests, next, pass } = standIn(t);
  const told = assert.rejects(palace.get("/me"), { code: "rate_limited", message: /in 1 hour/ });
  await (await next("GET /me")).refuse(429, "rate_limited", {}, { "Retry-After": "10" });
  await pass(9);
  assert.deepEqual(requests, []);
  await pass(1);
  await (await next("GET /me")).refuse(429, "rate_limited", {}, { "Retry-After": "3600" });
  await told;
});

test("a code from a newer server, and a proxy's page, are problems too", async (t) => {
  const { palace, next } = standIn(t);
  const errors = Promise.all(
    [palace.get("/me"), palace.get("/meta")].map((it) => it.catch((e) => e)),
  );
  await (await next("GET /me")).refuse(403, "too_tall");
  (await next("GET /meta")).resolve(new Response("<h1>No</h1>", { status: 403 }));
  const [newer, page] = await errors;
  assert.ok(isProblem(newer) && !isProblem(newer, "not_found"));
  assert.deepEqual([newer.code, newer.message], ["too_tall", "No: too_tall."]);
  assert.deepEqual(
    [page.code, page.message],
    ["unreadable", "The server gave an answer that cannot be read. Try again later."],
  );
});

test("every page is read from the client's own server, whatever `next` names", async (t) => {
  const { palace, next } = standIn(t);
  const rows = palace.getAll("/games", { limit: 1, status: null });
  const first = { results: [1], next: "https://other.example/api/v1/games?cursor=2" };
  await (await next("GET /games?limit=1")).answer(first);
  const second = await next("GET /games?cursor=2");
  await second.answer({ results: [2], next: null });
  assert.equal(second.url, "https://palace.example/api/v1/games?cursor=2");
  assert.deepEqual(await rows, [1, 2]);
});

test("`now` is the server's time", async (t) => {
  const { palace, next, pass } = standIn(t);
  const date = "Tue, 01 Jan 2030 00:00:00 GMT";
  palace.get("/meta");
  await (await next("GET /meta")).answer({}, 200, { Date: date });
  await pass(2);
  assert.equal(palace.now(), Date.parse(date) + 2000);
});

test("a push address is registered again after each sign-in", async (t) => {
  const { palace, next } = standIn(t, newStorage({}));
  await palace.registerPush({ token: "ExponentPushToken[1]" });
  for (const token of ["ada", "bo"]) {
    await palace.setToken(token);
    const request = await next("PUT /me/push");
    await request.answer(null, 204);
    assert.equal(request.headers.Authorization, `Bearer ${token}`);
    assert.deepEqual(request.body, { token: "ExponentPushToken[1]" });
  }
});

test("closing stops a call for good", async (t) => {
  const { palace, requests, pass } = standIn(t);
  const stopped = assert.rejects(palace.get("/me"), { name: "AbortError" });
  await settle();
  palace.close();
  await stopped;
  await pass(60);
  assert.equal(requests.length, 1);
});
