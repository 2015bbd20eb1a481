// A game's screen: the lobby, then the table.

import { ownSeat } from "/static/palace-client/index.js";
import { currentUser } from "../account.js";
import { explainHidden, get, onScreen, palace } from "../api.js";
import { confirmed } from "../dialogs.js";
import { h } from "../dom.js";
import { describeTable, rulePanels } from "../house-rules.js";
import { gameId, shareKey } from "../links.js";
import { DeadEnd, go, screenSignal, setTitle } from "../navigation.js";
import { setBanner } from "../notices.js";
import { dismissAbout } from "../notifications.js";
import { rulebookPanel } from "../rulebook.js";
import { serviceMeta } from "../service.js";
import { inTab } from "../storage.js";
import { board, headline } from "../table/board.js";
import { clocks, countdown, missedTurns, timeLeft } from "../table/clock.js";
import { controls } from "../table/controls.js";
import { Help } from "../table/help.js";
import { Holiday } from "../table/holiday.js";
import { isDealt, LiveGame } from "../table/live.js";
import { planButton, planInWords, planPanel, setAutopilot } from "../table/plans.js";
import { moveList } from "../table/story.js";
import { noteGame } from "../waiting.js";
import { button, panel, primary } from "../widgets.js";
import { capital, levelOf, PRACTICE } from "../words.js";
import { Series } from "./friends/series.js";
import { Talk } from "./friends/talk.js";
import { currentLesson } from "./learn/index.js";
import { lobby } from "./lobby.js";
import { nextGame } from "./next-game.js";
import { Offer } from "./offer.js";
import { SEAT_LAPSED } from "./quick-match.js";
import { Rematch } from "./rematch.js";
import { markSeen, replayLink, results, whyOut } from "./result.js";

/** @typedef {{rematch: Rematch, help: Help, holiday: Holiday, lesson: ReturnType<typeof currentLesson>}
 *   & Record<"next" | "company" | "rules", () => Child>} Parts */

/** @param {string} link */
export async function game(link) {
  const [id, screen] = [gameId(link), screenSignal()];
  if (shareKey()) return go(`/replay/${id}${location.search}`, { replace: true });
  const explain = explainHidden(() => closed(id));
  const [opened, user, meta] = await Promise.all([
    palace.openGame(id, onScreen()).catch(explain),
    currentUser(),
    serviceMeta(),
  ]);
  const [described, book] = await Promise.all([
    describeTable(opened.view),
    get(`/games/${id}/rulebook`).catch(explain),
  ]);
  const live = new LiveGame(opened, shown);
  const [help, holiday, lesson] = [new Help(book), new Holiday(), currentLesson()];
  if (!lesson) live.onMove = (move) => help.noteMade(live.view, move);
  const [rematch, series, talk] = [new Rematch(), new Series(), new Talk(user, meta)];
  const offer = new Offer(user, meta);
  const next = () => nextGame(id);
  const company = () => [series.draw(), talk.draw(live.view)];
  const rules = () => rulePanels(described);
  const drawLobby = await lobby(live, user, meta, () => [company(), rules(), rulebookPanel(book)]);
  const drawRoom = () =>
    room(live, meta.limits, { rematch, help, holiday, lesson, next, company, rules });

  /** @param {Api.Game} view @param {Api.Game} [before] */
  function shown(view, before) {
    setTitle(isDealt(view) ? headline(view) : "Lobby");
    if (view.you == null && before?.you != null && !live.leaving) setBanner(lostSeat(before.quick));
    if (view.you != null) inTab.set(`seat.${id}`, isDealt(view) ? null : { quick: view.quick });
    noteGame(view);
    if (!document.hidden) dismissAbout(id);
    offer.watch(view);
    if (view.my_turn && !before?.my_turn) requestAnimationFrame(revealHand);
    if (ownSeat(view)?.place) rematch.watch(view);
    if (view.status === "finished") markSeen(id);
    holiday.watch(view);
    series.watch(view);
    talk.watch(view);
  }

  screen.throwIfAborted();
  shown(live.view);
  live.follow((error) => (live.leaving ? go("/") : explain(error)));
  return () => [offer.draw(), isDealt(live.view) ? drawRoom() : drawLobby()];
}

/** @param {boolean} quick */
const lostSeat = (quick) =>
  quick ? SEAT_LAPSED : "The host removed you from this table, or you left it on another device.";

/** @param {string} id */
function closed(id) {
  const seat = inTab.get(`seat.${id}`);
  if (seat) return new DeadEnd("You no longer have a seat at this table", lostSeat(seat.quick));
  return new DeadEnd(
    "This browser has no seat at this table",
    "The table is private, or gone. To join, ask the host for an invite link. If you play there already, use the browser or the account that you sat down with.",
  );
}

/** Scrolls to the end of the hand, where the strongest cards are, if a short screen hides it. */
function revealHand() {
  const bottom = document.querySelector(".near")?.getBoundingClientRect().bottom ?? 0;
  if (bottom > innerHeight) scrollBy(0, bottom - innerHeight);
}

/** The controls of a turn, and what is offered instead while the player waits or is out.
 * @param {LiveGame} live @param {Api.Limits} limits @param {Parts} parts */
function ownControls(live, limits, { rematch, next, lesson }) {
  const { view } = live;
  const own = controls(live);
  const personAwaited = view.seats.some((seat) => seat.deadline && !levelOf(seat));
  const place = ownSeat(view)?.place;
  if (place && lesson) return { ...own, ...lesson.ending(place === 1) };
  if (place) {
    own.hint = [whyOut(view, limits), rematch.news].filter(Boolean).join(" ");
    own.actions = [view.status === "finished" && replayLink(view), rematch.button(view)];
  } else if (ownSeat(view)?.stand_in) {
    own.hint = null;
    own.actions = [primary("Take my seat back", () => setAutopilot(live, { mode: "off" }))];
  } else if (personAwaited && !view.my_turn && !own.busy) {
    own.hint ??= view.autopilot !== "off" && planInWords(view);
    own.actions.unshift(next(), planButton(live, "Plan"));
  }
  return own;
}

/** @param {LiveGame} live @param {Api.Limits} limits @param {Parts} parts */
function room(live, limits, parts) {
  const { view, story } = live;
  const seated = view.you != null;
  const out = ownSeat(view)?.place != null;
  const felt = board(view, {
    controls: seated ? ownControls(live, limits, parts) : undefined,
    entries: story.entries,
    help: parts.help,
    tip: !out && (parts.lesson?.tip ?? (!live.sent && parts.help.tip(view))),
    warning: seated && (missedTurns(view, limits) ?? (!out && parts.holiday.warning)),
    countdown: countdown(view),
  });
  return h(
    "div.room",
    h("div.board", felt),
    h(
      "div.side",
      h(
        "div.heading",
        h(
          "div",
          h("h1", view.name ? h("bdi", view.name) : `${capital(view.rule_set)} game`),
          view.league &&
            h("a.detail", { href: `/leagues/${view.league}` }, "The league’s standings"),
          view.practice && h("p.detail.practice", `${PRACTICE}.`),
          h("p.clock", !seated && "You are watching. ", timeLeft(view)),
        ),
        seated && !out && button("Resign", () => resign(live), { disabled: Boolean(live.sent) }),
        !seated && view.status === "finished" && replayLink(view),
      ),
      view.status === "finished" && results(view),
      out && parts.next(),
      parts.company(),
      clocks(view),
      seated && !out && planPanel(live),
      parts.rules(),
      panel("Moves", moveList(view, story.entries, parts.help)),
    ),
  );
}

/** @param {LiveGame} live */
async function resign(live) {
  if (await confirmed("Resign this game?", "You take the worst place that is left.", "Resign")) {
    live.move({ type: "resign" });
  }
}
