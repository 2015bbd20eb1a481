// The player's games and invitations, kept fresh by their stream.

import { offerOfAnAccount } from "../account.js";
import { call, palace, post, secondsSince } from "../api.js";
import { confirmed } from "../dialogs.js";
import { h, redraw, ticking } from "../dom.js";
import { go, untilLeft } from "../navigation.js";
import { notify, setBanner } from "../notices.js";
import { inTab } from "../storage.js";
import { secondsTo } from "../table/clock.js";
import { noteGame } from "../waiting.js";
import { button, panel, primary } from "../widgets.js";
import {
  capital,
  count,
  describeEntry,
  duration,
  howPlayed,
  labelled,
  opponentNames,
  progress,
  terms,
} from "../words.js";
import { SEAT_LAPSED } from "./quick-match.js";
import { seenEndings } from "./result.js";
import { UnreadNotices } from "./unread-notices.js";

const NEWS_FOR_SECONDS = 14 * 86400; // A new browser must not mark every old game.

/** Returns a function that draws them.
 * @param {Api.User} user */
export function inbox(user) {
  const notices = new UnreadNotices();
  const seen = new Set(seenEndings());
  /** @type {typeof palace.inbox.state} */
  let state = null;
  const stop = palace.inbox.subscribe(
    (latest) => {
      if (latest.counts.notices !== state?.counts.notices) notices.load();
      if (state?.games.some((it) => hasLapsed(it, latest.games))) setBanner(SEAT_LAPSED);
      state = latest;
      redraw();
    },
    (error) => notify(error.message),
  );
  untilLeft(stop);
  untilLeft(palace.inbox.listen(({ event, data }) => event === "summary" && noteGame(data)));

  /** @param {Api.GameSummary} game */
  const isNews = (game) => !seen.has(game.id) && endedWithoutYou(game);
  /** @param {Api.GameSummary} game */
  const hasNews = (game) => isNews(game) || game.unread > 0;
  /** The library has put those that need the player first.
   * @param {Api.GameSummary} a @param {Api.GameSummary} b */
  const order = (a, b) => +b.needs_you - +a.needs_you || +hasNews(b) - +hasNews(a);
  const more = () => palace.inbox.more();
  return () => {
    if (!state) return null;
    const { games, invitations, hasMore } = state;
    const listed = games.filter((it) => it.you != null);
    const rows = listed.sort(order).map((game) => row(game, isNews(game)));
    return [
      notices.draw(),
      invitations.length > 0 && panel("Invitations", h("ul.rows", invitations.map(invitation))),
      rows.length > 0 &&
        panel("Your games", h("ul.rows.inbox", rows), hasMore && button("More", more)),
      rows.length > 0 && offerOfAnAccount(user),
    ];
  };
}

/** Whether this was a seat in quick match, which the list no longer has.
 * @param {Api.GameSummary} game @param {Api.GameSummary[]} games */
const hasLapsed = ({ id, you }, games) =>
  you != null &&
  inTab.get(`seat.${id}`)?.quick &&
  !games.some((it) => it.id === id && it.you != null);

/** @param {Api.GameSummary} game */
function endedWithoutYou({ status, finished_at, last_move: last, you }) {
  if (!finished_at || status !== "finished" || (last?.seat === you && last.source === "player"))
    return false;
  return secondsSince(finished_at) < NEWS_FOR_SECONDS;
}

/** @param {Api.GameSummary} game @param {boolean} news */
function row(game, news) {
  const names = opponentNames(game);
  return h(
    "li",
    { key: game.id },
    h(
      "a",
      { href: `/game/${game.id}` },
      h(
        "span.grow",
        h("bdi", game.name ? `${game.name}: ${names}` : names),
        h(
          "span.detail",
          `${capital(game.rule_set)}${game.practice ? " practice" : ""} · `,
          ticking(() => when(game)),
        ),
        game.last_move && h("span.detail", describeEntry(game, game.last_move)),
        game.unread > 0 && h("b.news", count(game.unread, "unread message")),
        news && h("b.news", "Ended while you were away"),
      ),
      h("span.badge", { "data-urgent": game.needs_you }, progress(game)),
    ),
  );
}

/** @param {Api.GameSummary} game */
function when({ deadline, active_at }) {
  if (deadline) return `${duration(secondsTo(deadline))} left`;
  const seconds = secondsSince(active_at);
  return seconds < 60 ? "just now" : `${duration(seconds)} ago`;
}

/** @param {Api.Invitation} invitation */
function invitation({ id, code, sender_name, sender_bot, table }) {
  const sender = labelled({ name: sender_name, bot: sender_bot });
  const reload = () => palace.inbox.sync();
  // An invitation can lapse without a word on the stream, so a refusal reloads the list.
  /** @param {unknown} error */
  const refused = (error) => reload().then(() => Promise.reject(error));
  const accept = () =>
    post("/games/join", { code }).then((view) => go(`/game/${view.id}`), refused);
  async function decline() {
    const detail = "A seat that is held for you is given up.";
    if (!(await confirmed("Decline this invitation?", detail, "Decline"))) return;
    await call("DELETE", `/me/invitations/${id}`).then(reload, refused);
  }
  return h(
    "li",
    { key: id },
    h(
      "span.grow",
      h("bdi", table.name ? `${table.name}: ${sender}` : sender),
      h("span.detail", terms(table)),
      h("span.detail", howPlayed(table)),
      h("a.detail", { href: `/join/${code}` }, "See its rules"),
    ),
    primary("Join", accept),
    button("Decline", decline),
  );
}
