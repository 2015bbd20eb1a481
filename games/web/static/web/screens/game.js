// A live game. It keeps the newest view, animates each move in order, and sends the player's moves.

import { get, post, serverTime, token } from "../api.js";
import { currentUser, signIn } from "../account.js";
import { h, show } from "../dom.js";
import { go, leaveScreen, pause, screenSignal } from "../navigation.js";
import { notify } from "../notices.js";
import { powerList, ruleSets } from "../rule-sets.js";
import { follow } from "../stream.js";
import { board, headline } from "../table/board.js";
import { Choice } from "../table/choice.js";
import { controls, settleFocus } from "../table/controls.js";
import { animate } from "../table/motion.js";
import { Story } from "../table/story.js";
import { button, confirmed, deadEnd, panel, primary } from "../widgets.js";
import { capital, duration, ordinal } from "../words.js";
import { holdQuickSeat, lobby } from "./lobby.js";

const MOST_BEHIND = 2; // With more views than this waiting, moves are shown without animation.
const [SHORT_SECONDS, URGENT_SECONDS] = [600, 10];

export async function game(root, id) {
  const [sets, user] = await Promise.all([ruleSets(), currentUser()]);
  if (!token.get()) return show(root, stranger(id));
  const live = new LiveGame(root, sets, user);
  const view = await get(`/games/${id}`);
  live.receive(view);
  live.tick();
  holdQuickSeat(() => live.view);
  try {
    await follow(`/games/${id}/stream`, (next) => live.receive(next), { lastId: view.revision });
  } catch (error) {
    if (error.status !== 404) throw error;
    leaveScreen();
    show(root, deadEnd("You no longer have a seat at this table"));
  }
}

function stranger(id) {
  const watch = () => signIn().then(() => go(`/game/${id}`));
  return h(
    "div.panel.narrow",
    h("h1", "This browser has no seat here"),
    h("p", "To play, ask the host for an invite link. A public table can be watched."),
    primary("Watch as a guest", watch),
  );
}

class LiveGame {
  signal = screenSignal();
  story = new Story();
  waiting = []; // These views are not shown yet. The first is being animated.
  revision = -1;
  sending = new Set(); // The versions of moves that are still unanswered.

  constructor(root, sets, user) {
    Object.assign(this, { root, sets, user });
  }

  receive(view) {
    // Responses and stream events can arrive out of order.
    if (view.revision <= this.revision) return;
    this.revision = view.revision;
    if (this.waiting.push(view) === 1) this.catchUp();
  }

  async catchUp() {
    for (let view; (view = this.waiting[0]); this.waiting.shift()) {
      const moved = view.version !== this.view?.version;
      if (view.version - 1 === this.view?.version && this.waiting.length <= MOST_BEHIND) {
        await animate(this.root, view.last_move);
      }
      this.signal.throwIfAborted();
      // Others getting ready must not undo a swap in progress.
      const stillSwapping = this.choice?.swapping && view.status === "setup" && view.my_turn;
      if (!this.choice || (moved && !stillSwapping)) {
        this.choice = view.you != null && isDealt(view) ? new Choice(view) : null;
      }
      const turnBegins = view.my_turn && !this.view?.my_turn;
      this.view = view;
      this.story.add(view).then((fetched) => fetched && this.drawSide());
      this.draw();
      if (turnBegins) this.revealHand();
    }
  }

  /** Scrolls to the end of the hand, where the strongest cards are, if a short screen hides it. */
  revealHand() {
    const hidden = this.root.querySelector(".near").getBoundingClientRect().bottom - innerHeight;
    if (hidden > 0) scrollBy(0, hidden);
  }

  async move(move) {
    // The stream can show a move before its response arrives, so only the same version is blocked.
    if (this.sending.has(move.version)) return;
    this.sending.add(move.version);
    this.root.setAttribute("aria-busy", "true");
    try {
      this.receive(await post(`/games/${this.view.id}/moves`, move));
    } catch (error) {
      if (error.code !== "stale_version") throw error;
      notify("The table changed before your move arrived.");
      this.receive(error.game);
    } finally {
      this.sending.delete(move.version);
      if (!this.sending.size) this.root.removeAttribute("aria-busy");
    }
  }

  async tick() {
    for (;;) {
      await pause(1, this.signal);
      if (!isDealt(this.view)) continue;
      show(this.root.querySelector(".clock"), timeLeft(this.view));
      show(this.root.querySelector(".countdown"), countdown(this.view));
    }
  }

  draw() {
    const { view, choice, root } = this;
    if (!isDealt(view)) {
      return show(
        root,
        lobby(view, this.sets, this.user, (next) => this.receive(next)),
      );
    }
    document.title = `${headline(view)} · Palace`;
    const handlers = { move: (move) => void this.move(move), redraw: () => this.draw() };
    const own = choice && controls(view, choice, handlers);
    if (own && view.seats[view.you].place) own.actions = afterwards(view);
    const felt = board(view, { controls: own, countdown: countdown(view) });
    show(root, h("div.room", h("div.board", felt), h("div.side", this.side())));
    settleFocus(root);
  }

  drawSide() {
    show(this.root.querySelector(".side"), this.side());
  }

  side() {
    const { view } = this;
    const resign = async () => {
      if (await confirmed("Resign, and take the worst place left?", "Resign"))
        await this.move({ type: "resign" });
    };
    return [
      h(
        "div.heading",
        h("div", h("h1", `${capital(view.rule_set)} game`), h("p.clock", timeLeft(view))),
        view.you != null && !view.seats[view.you].place && button("Resign", resign),
        view.you == null && view.status === "finished" && replayLink(view),
      ),
      view.status === "finished" && results(view),
      panel("Powers", powerList(this.sets, view.rules)),
      panel("Moves", this.story.list(view)),
    ];
  }
}

const isDealt = (view) => !["lobby", "cancelled"].includes(view.status);
const replayLink = (view) => h("a.button", { href: `/replay/${view.id}` }, "Watch the replay");

const secondsTo = (time) => Math.max(0, Math.floor((Date.parse(time) - serverTime()) / 1000));
const timeLeft = ({ deadline }) => deadline && `${duration(secondsTo(deadline))} left to move`;

/** This timer sits beside the buttons, because on a phone the side column is out of sight. */
function countdown({ deadline, turn_seconds }) {
  const left = deadline ? Math.min(secondsTo(deadline), turn_seconds) : Infinity;
  if (left >= SHORT_SECONDS) return null;
  return h(
    "span",
    { role: "timer", "aria-label": "Time left", "data-urgent": left <= URGENT_SECONDS },
    `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`,
  );
}

function afterwards(view) {
  const rematch = async () => go(`/game/${(await post(`/games/${view.id}/rematch`)).id}`);
  return [
    !view.imported && primary(view.rematch ? "Join the rematch" : "Rematch", rematch),
    view.status === "finished" && replayLink(view),
  ];
}

function results(view) {
  const row = ({ name, place, rating_before: before, rating_after: after }) =>
    h(
      "li",
      h("span.place", { "data-lost": place === view.seats.length }, ordinal(place)),
      h("bdi.grow", name),
      after != null && h("span.detail", `${before} → ${after}`),
    );
  const ranked = view.seats.toSorted((a, b) => a.place - b.place);
  return panel(view.end === "stalemate" ? "Stalemate" : "Result", h("ol.rows", ranked.map(row)));
}
