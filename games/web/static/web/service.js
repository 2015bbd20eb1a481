// What the server says about itself.

import { get } from "./api.js";
import { capital } from "./words.js";

/** @type {Api.Meta | undefined} */
let loaded;

/** `GET /meta`, asked once. */
export const serviceMeta = async () => (loaded ??= await get("/meta"));

/** The options of a `select`.
 * @param {Api.Meta} meta @returns {[string, string][]} */
export function botLevels({ features }) {
  const levels = ["easy", "normal", ...(features.includes("hard_bots") ? ["medium", "hard"] : [])];
  return levels.map((level) => [level, capital(level)]);
}
