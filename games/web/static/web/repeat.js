import { isProblem } from "/static/palace-client/index.js";
import { redraw } from "./dom.js";
import { pause, screenSignal } from "./navigation.js";

/** For what has no stream: calls `load` and redraws, now and again, while the page is in sight.
 * @param {number} seconds @param {() => unknown} load */
export async function repeat(seconds, load) {
  const screen = screenSignal();
  for (;;) {
    try {
      if (!document.hidden) await load();
    } catch (error) {
      if (!isProblem(error, "rate_limited", "server_error", "unavailable", "unreadable")) {
        throw error;
      }
    }
    redraw();
    await pause(seconds, screen);
  }
}
