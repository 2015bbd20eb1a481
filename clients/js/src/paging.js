/** A page's `next`, as a path. Its host is left out, so the token goes only to the client's server.
 * @param {string} next */
export const pathOfNext = (next) => next.replace(/^.*?\/api\/v1/, "");
