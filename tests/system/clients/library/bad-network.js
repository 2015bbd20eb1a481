// A proxy that loses requests and answers, and cuts streams in the middle of an event.

import { once } from "node:events";
import { createServer, request } from "node:http";

const STREAM_BYTES = 30_000;

export async function badNetwork(url) {
  const faults = { requests: 0, answers: 0, streams: 0 };
  let calls = 0;
  const proxy = createServer((asked, answer) => {
    const isStream = asked.url.endsWith("/stream");
    const turn = isStream ? null : calls++ % 8;
    const lose = (what) => {
      faults[what]++;
      answer.socket?.end();
    };
    if (turn === 2) return lose("requests");
    const { method, headers } = asked;
    const passed = request(url + asked.url, { method, headers, agent: false }, (given) => {
      if (turn === 0 || turn === 5) return given.resume().on("end", () => lose("answers"));
      answer.writeHead(given.statusCode, given.headers).flushHeaders();
      if (!isStream) return given.pipe(answer);
      let left = STREAM_BYTES;
      given.on("end", () => left > 0 && answer.end());
      given.on("data", (chunk) => {
        if (left <= 0) return;
        const part = chunk.subarray(0, left);
        left -= part.length;
        answer.write(part, left > 0 ? undefined : () => lose("streams"));
      });
    });
    answer.on("close", () => passed.destroy());
    asked.pipe(passed).on("error", () => answer.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  // Only the library may keep the process alive, so that its end shows that nothing is left running.
  proxy.unref();
  return { url: `http://127.0.0.1:${proxy.address().port}`, faults };
}
