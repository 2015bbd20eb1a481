// A `Palace` whose requests the test answers by hand, on a clock that the test moves.

import assert from "node:assert/strict";
import { Palace } from "../src/index.js";

/** Lets all run that waits for no timer. */
export async function settle() {
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
}

/** Async, as a phone's is. */
export function newStorage(entries = { "palace.token": "ada" }) {
  const kept = new Map(Object.entries(entries));
  return {
    kept,
    getItem: async (key) => kept.get(key),
    setItem: async (key, value) => kept.set(key, value),
    removeItem: async (key) => kept.delete(key),
  };
}

export const seat = (fields) => ({
  ...{ hand: null, hand_count: fields?.hand?.length ?? 0, known: [], face_up: [], face_down: [] },
  ...fields,
});

export const view = (version, fields) => ({
  ...{ id: "g", version, revision: version + 1, status: "playing", you: 0, your_last_version: 0 },
  ...{ seats: [seat(), seat()], legal_moves: [], pile: [], burned: [], draw_count: 0 },
  ...fields,
});

class Request {
  constructor(url, init, resolve, reject) {
    const { method = "GET", headers, signal, body } = init;
    Object.assign(this, { url, headers, signal, resolve, reject });
    this.line = `${method} ${url.split("/api/v1")[1]}`;
    this.body = body && JSON.parse(body);
    // A body that has begun hears nothing of an abort, as can happen in Node.js.
    signal.addEventListener("abort", () => reject(signal.reason));
  }

  answer(body, status = 200, headers = {}) {
    this.resolve(new Response(body && JSON.stringify(body), { status, headers }));
    return settle();
  }

  refuse(status, code, fields, headers) {
    return this.answer({ status, code, detail: `No: ${code}.`, ...fields }, status, headers);
  }

  fail() {
    this.reject(new TypeError("fetch failed"));
    this.stream?.error(new TypeError("terminated"));
    return settle();
  }

  write(text) {
    if (!this.stream) {
      this.resolve(new Response(new ReadableStream({ start: (it) => void (this.stream = it) })));
    }
    this.stream.enqueue(typeof text === "string" ? new TextEncoder().encode(text) : text);
    return settle();
  }

  send(event, data) {
    return this.write(`id: ${data.revision}\nevent: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
  }
}

export function standIn(t, storage = newStorage()) {
  t.mock.timers.reset();
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  const requests = [];
  const fetch = (url, init) =>
    new Promise((resolve, reject) => requests.push(new Request(url, init, resolve, reject)));
  const palace = new Palace({ url: "https://palace.example", storage, fetch });
  t.after(() => palace.close());

  /** Takes the oldest request with this method and path. */
  async function next(line) {
    await settle();
    const at = requests.findIndex((it) => it.line === line);
    assert.ok(at >= 0, `No ${line} among [${requests.map((it) => it.line)}]`);
    return requests.splice(at, 1)[0];
  }

  async function pass(seconds) {
    for (let second = 0; second < seconds; second++) {
      t.mock.timers.tick(1000);
      await settle();
    }
  }

  async function open(first) {
    const opening = palace.openGame(first.id);
    await (await next(`GET /games/${first.id}`)).answer(first);
    return opening;
  }

  return { palace, storage, requests, next, pass, open };
}
