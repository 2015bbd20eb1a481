// Getting better: puzzles, imported games, the player's rating and the leaderboards.

import { currentUser } from "../../account.js";
import { h } from "../../dom.js";
import { noSuchPage } from "../../links.js";
import { setTitle } from "../../navigation.js";
import { serviceMeta } from "../../service.js";
import { imports } from "./imports.js";
import { puzzles, puzzlesPanel } from "./puzzles.js";
import { ratings } from "./ratings.js";

/** @param {string} [part] */
export async function study(part) {
  const [user, meta] = await Promise.all([currentUser(), serviceMeta()]);
  if (part === "puzzles") return puzzles(user);
  if (part) throw noSuchPage();
  const [mistakes, records, ranks] = await Promise.all([
    meta.features.includes("analysis") ? puzzlesPanel(user) : null,
    imports(user, meta.limits),
    ratings(user),
  ]);
  setTitle("Study");
  return () => [
    h("div.title", h("h1", "Study")),
    h("div.columns", h("div.stacked", mistakes?.(), records()), h("div.stacked", ranks())),
  ];
}
