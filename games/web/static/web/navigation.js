// One screen at a time. Leaving it stops its requests, streams and timers.

let screen = new AbortController();

export const screenSignal = () => screen.signal;

export function leaveScreen() {
  screen.abort();
  screen = new AbortController();
}

export function go(path) {
  if (path !== location.pathname + location.search) history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Waits for `seconds`, or until the network comes back. Throws if the screen has been left. */
export async function pause(seconds, signal = screenSignal()) {
  await new Promise((resolve) => {
    const done = () => {
      removeEventListener("online", done);
      resolve();
    };
    addEventListener("online", done);
    setTimeout(done, seconds * 1000);
  });
  signal.throwIfAborted();
}
