// Server-Sent Events through fetch, because EventSource cannot send an Authorization header.

import { Problem } from "./problem.js";
import { backOff, mayPass, patience } from "./retries.js";
import { linkedTo, unlessAborted } from "./signals.js";
import { takeSlot } from "./stream-slots.js";

/** @import { Connection } from "./connection.js" */
/** @typedef {{event: string, data: any}} StreamEvent */
/** @typedef {{receive: (event: StreamEvent) => void, opened?: () => void,
 *   refused: (error: Error) => void, lastId?: number | string}} Follower */

const SILENCE_SECONDS = 20; // The server sends a comment every 15 seconds.
// A stream that finds no slot stays open only to read what it missed, and opens again later.
const [VISIT_SECONDS, SECONDS_BETWEEN_VISITS] = [0.3, 3];

/** Follows a stream while the app is in sight, and resumes it after every break, until the server
 * has no more to send or refuses. Returns a function that stops it.
 * @param {Connection} connection @param {string} path @param {Follower} follower */
export function follow(connection, path, follower) {
  const life = linkedTo(connection.signal);
  keepOpen(connection, path, follower, life.signal)
    .catch((error) => life.signal.aborted || follower.refused(error))
    .finally(() => life.abort());
  return () => life.abort();
}

/** @param {Connection} connection @param {string} path @param {Follower} follower
 * @param {AbortSignal} signal */
async function keepOpen(connection, path, { receive, opened, lastId }, signal) {
  const { device, session } = connection;
  for (let failures = 0; ; failures++) {
    while (!device.visible) await device.pause(Infinity, signal);
    const attempt = linkedTo(signal);
    const drop = () => attempt.abort();
    const stopListening = device.on("sleep", drop);
    // This compares times instead of using one timeout, because timers stop while a phone sleeps.
    let giveUpAt = Date.now() + 1000 * patience(failures);
    const watchdog = setInterval(() => Date.now() > giveUpAt && drop(), 1000);
    let failure, visit;
    try {
      const mayStay = !device.inBrowser || (await takeSlot(attempt.signal));
      const response = await connection.send(path, await session.token(), {
        headers: lastId == null ? {} : { "Last-Event-ID": String(lastId) },
        signal: attempt.signal,
        cache: "no-store",
      });
      if (response.status === 204) return;
      if (!mayStay) visit = setTimeout(drop, 1000 * VISIT_SECONDS);
      giveUpAt = Date.now() + 1000 * SILENCE_SECONDS;
      opened?.();
      for await (const { id, event = "message", data } of blocks(response, attempt.signal)) {
        if (attempt.signal.aborted) break;
        giveUpAt = Date.now() + 1000 * SILENCE_SECONDS;
        failures = 0;
        if (data) receive({ event, data: JSON.parse(data) });
        lastId = id ?? lastId;
      }
    } catch (error) {
      if (signal.aborted) return;
      if (device.visible && !visit) connection.setOffline(mayPass(error));
      if (!mayPass(error)) throw error;
      failure = error;
    } finally {
      clearInterval(watchdog);
      clearTimeout(visit);
      stopListening();
      drop();
    }
    if (visit || !device.visible) failures = 0;
    await device.pause(visit ? SECONDS_BETWEEN_VISITS : backOff(failures, failure), signal);
  }
}

/** The fields of each whole block. One that is cut short is dropped, and comes again on resuming.
 * @param {Response} response @param {AbortSignal} signal
 * @returns {AsyncGenerator<Record<string, string | undefined>>} */
async function* blocks({ body }, signal) {
  if (!body) throw new Problem({ detail: "This `fetch` cannot read a stream." });
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let unfinished = "";
  for (let chunk; !(chunk = await unlessAborted(reader.read(), signal)).done;) {
    const whole = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unfinished = whole.pop() ?? "";
    for (const block of whole) {
      const lines = block.split("\n").map((line) => line.split(":"));
      yield Object.fromEntries(lines.map(([name, ...value]) => [name, value.join(":").trim()]));
    }
  }
}
