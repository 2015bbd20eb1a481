// For what the code knows and its types cannot show. A wrong belief fails here, and not further on.

/** @template T @param {T | null | undefined} value */
export function must(value) {
  if (value == null) throw new TypeError("Something that this page needs is missing.");
  return value;
}
