// For a value that is never null, though its type says that it may be.

/** @template T @param {T | null | undefined} value */
export function must(value) {
  if (value == null) throw new TypeError("Something that this page needs is missing.");
  return value;
}
