// One rule set's leaderboard, and the player's rating in it over time.

import { get, getAll, nextPage } from "../../api.js";
import { gridLine, LEFT, RIGHT, TOP } from "../../charts.js";
import { h, redraw } from "../../dom.js";
import { form, select } from "../../forms.js";
import { ruleSetOptions, ruleSets } from "../../rule-sets.js";
import { button, panel, scores } from "../../widgets.js";
import { capital, count, day, NO_RATING } from "../../words.js";

const BOTTOM = 100;
const STEP = 50; // The chart's scale ends at multiples of this.
const LEADERS_A_PAGE = 20;

/** Resolves to a function that draws both. The rule set is in the address.
 * @param {Api.User | null} user */
export async function ratings(user) {
  if (!user) return () => panel("Ratings", h("p", "Play a game, and the leaderboards open here."));
  const sets = await ruleSets();
  const asked = new URLSearchParams(location.search).get("rules");
  const values = { rule_set: (sets.find((set) => set.name === asked) ?? sets[0]).name };
  const { id } = user;
  /** @type {{rule_set: string, steps: Api.RatingStep[], page: Api.LeaderPage, leaders: Api.Leader[]}} */
  let shown;

  async function load() {
    const { rule_set } = values;
    const [steps, page] = await Promise.all([
      getAll(`/users/${id}/ratings`, { rule_set, limit: 200 }),
      get(`/leaderboards/${rule_set}`, { limit: LEADERS_A_PAGE }),
    ]);
    if (rule_set === values.rule_set) shown = { rule_set, steps, page, leaders: page.results };
    redraw();
  }

  /** @param {typeof shown} board */
  async function more(board) {
    board.page = await nextPage(board.page);
    board.leaders = [...board.leaders, ...board.page.results];
  }

  function change() {
    history.replaceState(null, "", `/study?rules=${values.rule_set}`);
    load();
  }

  await load();
  const names = ruleSetOptions(sets);
  return () => [
    panel(
      "Your rating",
      form({ values, change }, select("Game", "rule_set", names)),
      shown.steps.length ? progress(shown.steps) : h("p.detail", NO_RATING),
    ),
    panel(
      `${capital(shown.rule_set)} leaderboard`,
      shown.leaders.length ? leaderboard(shown.leaders, user) : h("p", "Nobody is on it yet."),
      shown.page.next && button("More", () => more(shown)),
      h("p.own-place", ownPlace(shown.page.you)),
    ),
  ];
}

/** @param {Api.OwnPlace} you */
function ownPlace({ rank, rating, lacks }) {
  if (!lacks) return `You are number ${rank}, with ${rating}.`;
  const needs = [
    lacks.account && "an account",
    lacks.games && count(lacks.games, "more rated game"),
    lacks.opponents && `${count(lacks.opponents, "more opponent")} with an account`,
    lacks.recent_game && !lacks.games && "a recent rated game",
  ].flatMap((it) => it || []);
  return `To be on it, you need ${new Intl.ListFormat("en-GB").format(needs)}.`;
}

/** @param {Api.RatingStep[]} steps */
function progress(steps) {
  const all = steps.map((step) => step.rating);
  const last = steps[steps.length - 1];
  const [least, best] = [Math.min(...all), Math.max(...all)];
  const [low, high] = [STEP * (Math.ceil(least / STEP) - 1), STEP * (Math.floor(best / STEP) + 1)];
  /** @param {number} index */
  const x = (index) => LEFT + (RIGHT - LEFT) * (all.length > 1 ? index / (all.length - 1) : 1);
  /** @param {number} rating */
  const y = (rating) => BOTTOM - ((BOTTOM - TOP) * (rating - low)) / (high - low);
  const words = `after ${count(all.length, "rated game")}. Your best is ${best}.`;
  return [
    h("p", h("b.rating", last.rating), " ", h("span.detail", words)),
    h(
      "svg.chart",
      { viewBox: "0 0 280 118", role: "img", "aria-label": `From ${all[0]} to ${last.rating}` },
      [low, (low + high) / 2, high].map((rating) => gridLine(y(rating), rating)),
      h("polyline", { points: all.map((rating, n) => [x(n), y(rating)]).join(" ") }),
      h("circle", { cx: RIGHT, cy: y(last.rating), r: 3 }),
      all.length > 1 && h("text.start", { x: LEFT, y: 114 }, day(steps[0].at)),
      h("text", { x: RIGHT, y: 114 }, day(last.at)),
    ),
  ];
}

/** @param {Api.Leader[]} leaders @param {Api.User} user */
function leaderboard(leaders, { id }) {
  /** @param {Api.Leader} leader */
  const row = ({ rank, user, name, rating, games }) =>
    h(
      "tr",
      { "aria-current": user === id && "true" },
      h("th", { scope: "row" }, h("span.number", rank), h("bdi", name)),
      h("td", games),
      h("td", h("b", rating)),
    );
  return scores(["Player", "Games", "Rating"], leaders.map(row));
}
