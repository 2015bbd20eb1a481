// Over HTTP/1.1 a browser has six connections to a server, for all of its tabs. Streams may hold
// four, so that a move always finds one. Web Locks count them across the tabs.

const SLOTS = 4;

/** Whether a slot was free. It is held until `signal` aborts.
 * @param {AbortSignal} signal */
export async function takeSlot(signal) {
  // A page that came by plain HTTP from another machine has no locks.
  if (!navigator.locks) return true;
  const released = new Promise((resolve) => signal.addEventListener("abort", resolve));
  for (let slot = 0; slot < SLOTS && !signal.aborted; slot++) {
    const taken = await new Promise((resolve) => {
      navigator.locks
        .request(`palace.stream.${slot}`, { ifAvailable: true }, (lock) => {
          resolve(lock != null);
          return lock && released;
        })
        .catch(() => resolve(true)); // A sandboxed frame may not use them.
    });
    if (taken) return true;
  }
  return false;
}
