// Whether the app is in sight and has a network. A browser says so by itself.

import { Events } from "./events.js";
import { throwIfAborted } from "./signals.js";

/** `wake` is a reason to try again at once, and `sleep` a reason to drop a stream.
 * @extends {Events<{wake: null, sleep: null}>} */
export class Device extends Events {
  inBrowser = typeof document !== "undefined";
  visible = !this.inBrowser || !document.hidden;

  /** @param {AbortSignal} signal It ends the listening. */
  constructor(signal) {
    super();
    if (!this.inBrowser) return;
    const page = document.defaultView;
    document.addEventListener("visibilitychange", () => this.show(!document.hidden), { signal });
    page?.addEventListener("online", () => this.emit("wake", null), { signal });
    page?.addEventListener("offline", () => this.emit("sleep", null), { signal });
  }

  /** @param {boolean} visible */
  show(visible) {
    if (visible === this.visible) return;
    this.visible = visible;
    this.emit(visible ? "wake" : "sleep", null);
  }

  /** Waits for `seconds`, or until the device wakes. Throws if `signal` aborts.
   * @param {number} seconds @param {AbortSignal} signal */
  async pause(seconds, signal) {
    throwIfAborted(signal);
    await new Promise((resolve) => {
      const done = () => {
        clearTimeout(timer);
        stop();
        signal.removeEventListener("abort", done);
        resolve(null);
      };
      const timer = seconds < Infinity ? setTimeout(done, 1000 * seconds) : undefined;
      const stop = this.on("wake", done);
      signal.addEventListener("abort", done);
    });
    throwIfAborted(signal);
  }
}
