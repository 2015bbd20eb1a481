// One screen at a time. Leaving it stops its requests, streams and timers.

/** Throw this from a screen, or from its background work, to show only what happened. */
export class DeadEnd extends Error {
  /** @param {string} title @param {string} detail */
  constructor(title, detail) {
    super(title);
    this.detail = detail;
  }
}

let screen = new AbortController();

export const screenSignal = () => screen.signal;

/** Calls `stop` when the screen is left.
 * @param {() => void} stop */
export const untilLeft = (stop) => screen.signal.addEventListener("abort", stop);

export function leaveScreen() {
  screen.abort();
  screen = new AbortController();
}

/** Opens the screen at `path`. With `replace`, Back does not return to the present one.
 * @param {string} path */
export function go(path, { replace = false } = {}) {
  if (replace || path === location.pathname + location.search) history.replaceState(null, "", path);
  else history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

let [screenTitle, counted] = ["Palace", ""];

/** @param {string} [title] */
export function setTitle(title) {
  screenTitle = title ? `${title} · Palace` : "Palace";
  document.title = counted + screenTitle;
}

/** @param {number} count */
export function setTitleCount(count) {
  counted = count ? `(${count}) ` : "";
  document.title = counted + screenTitle;
}

/** Waits for `seconds`, or until the network comes back. Throws if the screen has been left.
 * @param {number} seconds */
export async function pause(seconds, signal = screenSignal()) {
  await new Promise((resolve) => {
    const done = () => {
      removeEventListener("online", done);
      resolve(null);
    };
    addEventListener("online", done);
    setTimeout(done, seconds * 1000);
  });
  signal.throwIfAborted();
}
