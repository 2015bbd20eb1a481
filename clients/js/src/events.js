/** Calls a listener. An error in it is reported as uncaught, and stops nothing else.
 * @template T @param {((value: T) => unknown) | undefined} listener @param {T} value */
export function tell(listener, value) {
  try {
    listener?.(value);
  } catch (error) {
    Promise.reject(error);
  }
}

/** @template {Record<string, unknown>} Values What each event carries, by its name. */
export class Events {
  /** @type {Set<{name: keyof Values, listener: (value: any) => unknown}>} */
  #entries = new Set();

  /** Returns a function that ends this.
   * @template {keyof Values} Name
   * @param {Name} name @param {(value: Values[Name]) => unknown} listener */
  on(name, listener) {
    const entry = { name, listener };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  /** @template {keyof Values} Name @param {Name} name @param {Values[Name]} value */
  emit(name, value) {
    for (const entry of [...this.#entries]) {
      if (entry.name === name && this.#entries.has(entry)) tell(entry.listener, value);
    }
  }
}
