// A game move by move. The move, the seat and the reveal are in the address.

import { isProblem, ownSeat, withQuery } from "/static/palace-client/index.js";
import { explainHidden, get, getAll } from "../api.js";
import { h, redraw } from "../dom.js";
import { checkbox, form, select } from "../forms.js";
import { describeTable, rulePanels } from "../house-rules.js";
import { gameId, shareKey } from "../links.js";
import { must } from "../must.js";
import { DeadEnd, go, pause, screenSignal, setTitle } from "../navigation.js";
import { serviceMeta } from "../service.js";
import { board } from "../table/board.js";
import { Help } from "../table/help.js";
import { animate } from "../table/motion.js";
import { moveList } from "../table/story.js";
import { button, panel, primary } from "../widgets.js";
import { capital, labelled } from "../words.js";
import { analysisPanel, loadAnalysis, mistakeAt } from "./analysis.js";
import { download, playOn, sharing } from "./replay-actions.js";
import { optionsPanel } from "./replay-options.js";

/** @typedef {{seat: number | null, reveal: boolean}} Look */

const SECONDS_A_MOVE = 0.8;

/** @param {string} link */
export async function replay(link) {
  const [id, key] = [gameId(link), shareKey()];
  const [meta, frames] = await Promise.all([serviceMeta(), loadFrames(id, key)]);
  const [described, book] = await Promise.all([
    describeTable(frames[0]),
    get(`/games/${id}/rulebook`, { key }),
  ]);
  const viewer = new Viewer(rulePanels(described), new Help(book), frames, key);
  await viewer.readAddress();
  // Only its importer is shown an import's host.
  const imported = frames[0].imported && frames[0].host != null;
  if (viewer.finished && (viewer.player || imported)) {
    viewer.sharing = await sharing(id);
    if (meta.features.includes("analysis")) viewer.analyses = new Map();
    viewer.analyse();
  }
  setTitle("Replay");
  return () => viewer.draw();
}

/** @param {string} id @param {string} [key] @param {Look} [look] */
const loadFrames = (id, key, look) =>
  getAll(`/games/${id}/frames`, { key, options: true, ...look }).catch((error) => {
    if (isProblem(error, "not_started", "cancelled")) go(`/game/${id}`, { replace: true });
    return explainHidden(() => closed(key))(error);
  });

/** @param {string} [key] */
const closed = (key) =>
  key
    ? new DeadEnd(
        "This replay is no longer shared",
        "One of its players has closed the link. Ask them for a new one.",
      )
    : new DeadEnd(
        "This replay is private",
        "One of its players can give you a link, with the Share button beside it.",
      );

class Viewer {
  signal = screenSignal();
  at = 0;
  /** @type {symbol | null} This identifies the current run of automatic steps. */
  playing = null;
  /** @type {(() => Child) | undefined} */
  sharing;
  /** @type {Map<number, import("./analysis.js").Outcome | undefined> | undefined} By seat. */
  analyses;

  /** @param {Child} rules @param {Help} help @param {Api.Game[]} frames @param {string} [key] */
  constructor(rules, help, frames, key) {
    this.rules = rules;
    this.help = help;
    this.frames = frames;
    this.key = key;
    this.ownSeat = frames[0].you;
    this.player = this.ownSeat != null;
    this.finished = frames[this.last].status === "finished";
    this.look = { seat: this.ownSeat, reveal: false };
    /** That of `frames`. `look` is ahead of it while they load. */
    this.loaded = { ...this.look };
  }

  get last() {
    return this.frames.length - 1;
  }

  async readAddress() {
    const query = new URLSearchParams(location.search);
    const [move, seat] = ["move", "seat"].map((name) => parseInt(query.get(name) ?? ""));
    this.at = Math.max(0, Math.min(move || 0, this.last));
    if (!this.finished) return;
    this.look = {
      seat: seat in this.frames[0].seats ? seat : this.ownSeat,
      reveal: ["", "true", "1"].includes(query.get("reveal") ?? "false"),
    };
    if (this.look.seat !== this.ownSeat || this.look.reveal) await this.reload();
  }

  writeAddress() {
    if (this.signal.aborted) return;
    const { seat, reveal } = this.look;
    const parts = {
      key: this.key,
      move: this.at || null,
      seat: seat === this.ownSeat ? null : seat,
      reveal: reveal || null,
    };
    history.replaceState(null, "", withQuery(`/replay/${this.frames[0].id}`, parts));
  }

  async reload() {
    const { seat, reveal } = this.look;
    this.writeAddress();
    const isWanted = () => seat === this.look.seat && reveal === this.look.reveal;
    try {
      const frames = await loadFrames(this.frames[0].id, this.key, { seat, reveal });
      if (isWanted()) [this.frames, this.loaded] = [frames, { seat, reveal }];
    } finally {
      // After a failure, this puts the controls back to what the board shows.
      if (isWanted()) Object.assign(this.look, this.loaded);
      this.writeAddress();
      redraw();
    }
    this.analyse();
  }

  async analyse() {
    const { id, you: seat } = this.frames[0];
    if (seat == null || !this.analyses || this.analyses.has(seat)) return;
    this.analyses.set(seat, undefined);
    this.analyses.set(seat, await loadAnalysis(id, seat));
    redraw();
  }

  /** On a phone the analysis is below the board, which would change out of sight.
   * @param {number} at */
  show(at) {
    this.seek(at);
    const board = must(document.querySelector(".board"));
    if (board.getBoundingClientRect().top < 0) board.scrollIntoView();
  }

  /** Browsers limit changes of address, so a slider that is being dragged makes none.
   * @param {number} at */
  seek(at, { dragging = false } = {}) {
    this.playing = null;
    this.at = Math.max(0, Math.min(at, this.last));
    if (!dragging) this.writeAddress();
    redraw();
  }

  async play() {
    const run = (this.playing = Symbol());
    if (this.at === this.last) this.at = 0;
    redraw();
    while (this.playing === run) {
      await animate(this.frames[this.at + 1].last_move);
      if (this.playing !== run) return;
      if (++this.at === this.last) this.playing = null;
      this.writeAddress();
      redraw();
      await pause(SECONDS_A_MOVE, this.signal);
    }
  }

  draw() {
    const view = this.frames[this.at];
    // Without `you`, the board shows every player by name.
    const named = { ...view, you: null, my_turn: false };
    const entries = this.frames.slice(1).map((frame) => must(frame.last_move));
    const { help, analyses } = this;
    const analysis = view.you == null ? undefined : analyses?.get(view.you);
    const own = view.you === this.ownSeat;
    return h(
      "div.room.replay",
      h(
        "div.board",
        board(named, { near: view.you, entries, help }),
        this.scrubber(mistakeAt(analysis, view, own)),
      ),
      h(
        "div.side",
        h("div.heading", h("h1", `${capital(view.rule_set)} replay`)),
        this.finished && this.options(view),
        optionsPanel(view, entries[this.at], analysis?.decisions),
        analyses && analysisPanel(analysis, view, own, this.last, (at) => this.show(at)),
        this.rules,
        panel("Moves", moveList(named, entries, help)),
      ),
    );
  }

  /** @param {Child} mistake */
  scrubber(mistake) {
    const { at, last } = this;
    /** @param {string} label @param {string} name @param {number} by */
    const step = (label, name, by) =>
      button(label, () => this.seek(at + by), { "aria-label": name });
    const toggle = () => void (this.playing || !last ? this.seek(at) : this.play());
    /** @type {Attributes<HTMLInputElement>} */
    const slider = {
      ...{ type: "range", min: 0, max: last, value: at, "aria-label": "Move" },
      oninput: (event) => this.seek(Number(event.currentTarget.value), { dragging: true }),
      onchange: () => this.writeAddress(),
    };
    return h(
      "div.scrubber",
      mistake && h("p.beside-board", mistake),
      step("‹", "Previous move", -1),
      primary(this.playing ? "Pause" : "Play", toggle),
      step("›", "Next move", 1),
      h("input", slider),
      h("span.detail", `${at} / ${last}`),
    );
  }

  /** @param {Api.Game} view */
  options(view) {
    /** @type {import("../forms.js").Option[]} */
    const seats = view.seats.map((it) => [it.seat, labelled(it)]);
    if (!this.player) seats.unshift([null, "An onlooker"]);
    return h(
      "div.panel",
      form(
        { class: "stacked", values: this.look, change: () => this.reload() },
        select("Seen by", "seat", seats),
        checkbox("Reveal every card", "reveal"),
      ),
      h(
        "div.row",
        primary("Play on from here", () => playOn(view, this.key), {
          disabled: this.at === this.last || ownSeat(view)?.place != null,
        }),
        button("Export", () => download(view.id, this.key)),
      ),
      this.sharing?.(),
    );
  }
}
