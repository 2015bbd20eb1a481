// Says that a move will end the player's holiday, and then that it has.

import { get } from "../api.js";
import { redraw } from "../dom.js";
import { notify } from "../notices.js";

export class Holiday {
  away = false;
  /** @type {number | undefined} */
  ownVersion;

  /** Call this with each view.
   * @param {Api.Game} view */
  async watch({ you, your_last_version: version }) {
    if (you == null || version === this.ownVersion) return;
    const first = this.ownVersion == null;
    this.ownVersion = version;
    if (!first && !this.away) return;
    this.away = (await get("/me/away")).until != null;
    if (!first && !this.away) notify("Your holiday is over, so your clocks run again.");
    redraw();
  }

  get warning() {
    return this.away && "You are on holiday. Making a move ends it.";
  }
}
