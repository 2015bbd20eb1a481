// The score over a game and its rematches.

import { get } from "../../api.js";
import { h, redraw } from "../../dom.js";
import { pause } from "../../navigation.js";
import { panel, scores } from "../../widgets.js";
import { count, labelled } from "../../words.js";

const POLL_SECONDS = 3;

export class Series {
  /** @type {boolean | undefined} */
  finished;
  /** @type {Api.Series | undefined} */
  score;
  othersGoOn = false;

  /** Call this with each view. The score changes only when one of the games ends.
   * @param {Api.Game} view */
  async watch({ id, series, status, you }) {
    const finished = status === "finished";
    if (you == null || (series === id && !finished) || finished === this.finished) return;
    this.finished = finished;
    for (;;) {
      // A player who went out early can be here while the game before goes on.
      const { results } = await get("/games", { series, status: "playing" });
      const score = await get(`/series/${series}`);
      if (finished !== this.finished) return;
      [this.score, this.othersGoOn] = [score, results.some((it) => it.id !== id)];
      redraw();
      if (!this.othersGoOn) return;
      await pause(POLL_SECONDS);
    }
  }

  draw() {
    if (!this.score?.games) return null;
    const { games, tally, bots } = this.score;
    /** @param {Api.Score} row */
    const row = ({ wins, losses, ...who }) =>
      h("tr", h("th", { scope: "row" }, h("bdi", labelled(who))), h("td", wins), h("td", losses));
    const rows = [...tally, ...bots].sort((a, b) => b.wins - a.wins || a.losses - b.losses);
    return panel(
      `The series, after ${count(games, "game")}`,
      scores(["Player", "Won", "Lost"], rows.map(row)),
      this.othersGoOn && h("p.detail", "Another of its games is still being played."),
    );
  }
}
