// A game move by move, for its players or for anyone with a share key.

import { getAll } from "../api.js";
import { h, show } from "../dom.js";
import { pause } from "../navigation.js";
import { powerList, ruleSets } from "../rule-sets.js";
import { board } from "../table/board.js";
import { animate } from "../table/motion.js";
import { button, panel, primary, select } from "../widgets.js";
import { capital } from "../words.js";
import { analysisPanel, loadAnalysis } from "./analysis.js";
import { download, playOn, sharing } from "./replay-actions.js";

const SECONDS_A_MOVE = 0.8;

export async function replay(root, id) {
  const key = new URLSearchParams(location.search).get("key");
  const load = (query) => getAll(`/games/${id}/frames`, { key, ...query });
  const [sets, frames] = await Promise.all([ruleSets(), load()]);
  if (!frames.length) throw new Error("This game has not been dealt yet.");
  const viewer = new Viewer(root, sets, frames, key, load);
  document.title = "Replay · Palace";
  viewer.draw();
  if (viewer.finished && viewer.player) {
    viewer.analysis = await loadAnalysis(id);
    viewer.draw();
  }
}

class Viewer {
  at = 0;
  reveal = false;
  playing = null; // This identifies the current run of automatic steps.

  constructor(root, sets, frames, key, load) {
    Object.assign(this, { root, sets, frames, key, load });
    this.seat = frames[0].you;
    this.player = !key && this.seat != null;
    this.finished = frames.at(-1).status === "finished";
    this.sharing = sharing(frames[0].id, () => this.draw());
  }

  get last() {
    return this.frames.length - 1;
  }

  async look(changes) {
    const { seat, reveal } = Object.assign(this, changes);
    const frames = await this.load({ seat, reveal });
    if (seat !== this.seat || reveal !== this.reveal) return;
    this.frames = frames;
    this.draw();
  }

  seek(at) {
    this.playing = null;
    this.at = Math.max(0, Math.min(at, this.last));
    this.draw();
  }

  async play() {
    const run = (this.playing = Symbol());
    if (this.at === this.last) this.at = 0;
    this.draw();
    while (this.playing === run) {
      await animate(this.root, this.frames[this.at + 1].last_move);
      if (this.playing !== run) return;
      if (++this.at === this.last) this.playing = null;
      this.draw();
      await pause(SECONDS_A_MOVE);
      if (!this.root.isConnected) return;
    }
  }

  draw() {
    const view = this.frames[this.at];
    // Without `you`, the board shows every player by name.
    const felt = board({ ...view, you: null, my_turn: false }, { near: view.you });
    show(
      this.root,
      h("div.room.replay", h("div.board", felt, this.scrubber()), h("div.side", this.side(view))),
    );
    this.root.querySelector("[type=range]").value = this.at;
  }

  scrubber() {
    const { at, last } = this;
    const step = (label, name, by) =>
      button(label, () => this.seek(at + by), { "aria-label": name });
    const toggle = () => void (this.playing || !last ? this.seek(at) : this.play());
    const oninput = (event) => this.seek(Number(event.target.value));
    return h(
      "div.scrubber",
      step("‹", "Previous move", -1),
      primary(this.playing ? "Pause" : "Play", toggle),
      step("›", "Next move", 1),
      h("input", { type: "range", min: 0, max: last, "aria-label": "Move", oninput }),
      h("span.detail", `${at} / ${last}`),
    );
  }

  side(view) {
    const seats = view.seats.map(({ seat, name }) => [seat, name]);
    const onlooker = this.player ? [] : [["", "An onlooker"]];
    const onSeat = ({ target }) => this.look({ seat: target.value ? Number(target.value) : null });
    const onReveal = ({ target }) => this.look({ reveal: target.checked });
    return [
      h("div.heading", h("h1", `${capital(view.rule_set)} replay`)),
      this.finished &&
        h(
          "div.panel",
          select("Seen by", [...onlooker, ...seats], this.seat ?? "", { onchange: onSeat }),
          h(
            "label.check",
            h("input", { type: "checkbox", onchange: onReveal }),
            "Reveal every card",
          ),
          h(
            "div.row",
            primary("Play on from here", () => playOn(view, this.key)),
            button("Export", () => download(view.id, this.key)),
          ),
          this.player && this.sharing(),
        ),
      this.finished &&
        this.player &&
        analysisPanel(this.analysis, view, this.last, (at) => this.seek(at)),
      panel("Powers", powerList(this.sets, view.rules)),
    ];
  }
}
