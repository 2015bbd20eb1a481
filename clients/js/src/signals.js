// React Native has no `AbortSignal.any`, `timeout` or `throwIfAborted`.

const abortError = () => Object.assign(new Error("It was stopped."), { name: "AbortError" });

/** @param {AbortSignal} signal */
export function throwIfAborted(signal) {
  if (signal.aborted) throw abortError();
}

/** A controller that any of these signals also aborts. Abort it when done, to let go of them.
 * @param {(AbortSignal | undefined)[]} signals */
export function linkedTo(...signals) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  for (const signal of signals) {
    signal?.addEventListener("abort", abort);
    controller.signal.addEventListener("abort", () => signal?.removeEventListener("abort", abort));
  }
  if (signals.some((signal) => signal?.aborted)) abort();
  return controller;
}

/** Node.js may leave the read of a body pending for ever after an abort, so this does not wait.
 * @template T @param {Promise<T>} work @param {AbortSignal} signal @returns {Promise<T>} */
export function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(abortError());
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
  });
}
