// /account, and the pages under it.

import { noSuchPage } from "../../links.js";
import { confirmAddress } from "./confirm.js";
import { deleteAccount } from "./delete.js";
import { overview } from "./overview.js";
import { resetPassword } from "./reset.js";
import { Steps } from "./steps.js";

/** @type {Record<string, (steps: Steps) => unknown>} */
const PAGES = { confirm: confirmAddress, reset: resetPassword, delete: deleteAccount };

/** @param {string} [page] */
export async function account(page) {
  if (!page) return overview();
  if (!Object.hasOwn(PAGES, page)) throw noSuchPage();
  const steps = new Steps();
  await PAGES[page](steps);
  return () => steps.draw();
}
