// What happened to the player while they were away, until they have read it.

import { call, getAll, palace } from "../api.js";
import { h, redraw } from "../dom.js";
import { button, panel } from "../widgets.js";
import { moment } from "../words.js";

export class UnreadNotices {
  /** @type {Api.Notice[]} */
  list = [];

  async load() {
    this.list = (await getAll("/me/notices", { limit: 200 })).filter((it) => !it.read);
    redraw();
  }

  async markRead() {
    await call("PUT", "/me/notices/read", { id: this.list[0].id });
    await Promise.all([this.load(), palace.inbox.sync()]);
  }

  draw() {
    /** @param {Api.Notice} notice */
    function row({ id, text, game, league, at }) {
      const words = h("span.grow", { dir: "auto" }, text, h("span.detail", moment(at)));
      const href = game ? `/game/${game}` : league && `/leagues/${league}`;
      return h("li", { key: id }, href ? h("a", { href }, words) : words);
    }
    return (
      this.list.length > 0 &&
      panel(
        "Notices",
        h("ul.rows", this.list.map(row)),
        button("Got it", () => this.markRead()),
      )
    );
  }
}
