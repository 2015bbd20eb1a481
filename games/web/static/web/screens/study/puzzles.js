// The player's mistakes, each as a table at which to find the better move.

import { Choice, sameMove } from "/static/palace-client/index.js";
import { get, nextPage, palace } from "../../api.js";
import { h, redraw } from "../../dom.js";
import { describeTable, rulePanels } from "../../house-rules.js";
import { must } from "../../must.js";
import { go, setTitle } from "../../navigation.js";
import { notify } from "../../notices.js";
import { inTab } from "../../storage.js";
import { board } from "../../table/board.js";
import { controls } from "../../table/controls.js";
import { button, deadEnd, panel, primary } from "../../widgets.js";
import { capital, count, describeMove } from "../../words.js";
import { loadAnalysis } from "../analysis.js";

const [PAGE, GAMES_REVIEWED] = [20, 5];

/** @param {Api.Mistake} mistake */
const nameOf = ({ game, version }) => `${game}/${version}`;
const done = () => inTab.get("puzzles") ?? [];

/** @param {Api.User | null} user */
const hasMistakes = async (user) =>
  user != null && (await get("/me/mistakes", { limit: 1 })).results.length > 0;

/** The latest that this tab has not been through. With `?again`, it may be a solved one. */
async function nextMistake() {
  const seen = new Set(done());
  const query = { limit: PAGE, solved: location.search === "?again" ? null : false };
  for (let page = await get("/me/mistakes", query); ; page = await nextPage(page)) {
    const mistake = page.results.find((it) => !seen.has(nameOf(it)));
    if (mistake || !page.next) return mistake;
  }
}

/** Resolves to a function that draws the way in.
 * @param {Api.User | null} user */
export async function puzzlesPanel(user) {
  let any = await hasMistakes(user);
  let progress = "Each replay that you open adds its puzzles.";

  // A game has no known mistakes until someone asks for its analysis.
  async function review() {
    const query = { status: "finished", imported: false, limit: GAMES_REVIEWED };
    const games = (await get("/games", query)).results;
    let found = 0;
    for (const [index, { id }] of games.entries()) {
      progress = `Looking at game ${index + 1} of ${games.length}…`;
      redraw();
      const { decisions, refusal } = await loadAnalysis(id);
      if (refusal) notify(refusal);
      found += decisions?.filter((it) => it.mistake).length ?? 0;
    }
    any = await hasMistakes(user);
    progress = games.length
      ? `${count(found, "mistake")} in your latest ${count(games.length, "game")}.`
      : "You have not finished a game yet.";
  }

  return () =>
    panel(
      "Puzzles",
      h("p", "Go back to the moments when you had a clearly better move, and find it."),
      h("p.detail", { role: "status" }, progress),
      h(
        "div.row",
        any && h("a.button.primary", { href: "/study/puzzles" }, "Solve puzzles"),
        user && button("Review my latest games", review),
      ),
    );
}

/** @param {Api.User | null} user */
export async function puzzles(user) {
  const [mistake, any] = await Promise.all([user && nextMistake(), hasMistakes(user)]);
  setTitle("Puzzle");
  if (!mistake) return () => noneLeft(any);
  const described = await describeTable(mistake.view);
  const puzzle = new Puzzle(mistake);
  const { view } = puzzle;
  const moment = `/replay/${mistake.game}?move=${view.version}&seat=${view.you}`;
  return () =>
    h(
      "div.room.puzzle",
      h("div.board", board(view, { controls: puzzle.controls(), title: puzzle.title })),
      h(
        "div.side",
        h("div.heading", h("h1", "Puzzle")),
        h(
          "div.panel",
          h("p", `${capital(view.rule_set)}, move ${mistake.version}. You had a better move here.`),
          puzzle.over
            ? [h("p", lesson(mistake)), h("a.button", { href: moment }, "See it in the replay")]
            : button("Show the answer", () => puzzle.end("The answer")),
        ),
        rulePanels(described),
      ),
    );
}

/** It gives `controls` what a `LiveGame` would, but checks a move instead of sending it. */
class Puzzle {
  title = "Find the best move";
  /** @type {string | null} */
  miss = null;

  /** @param {Api.Mistake} mistake */
  constructor(mistake) {
    this.mistake = mistake;
    this.view = { ...mistake.view, legal_moves: must(mistake.view.options), my_turn: true };
    this.choice = new Choice(this.view);
  }

  /** @param {Zone} zone @param {number} index */
  pick(zone, index) {
    this.choice.pick(zone, index);
    this.miss = null;
  }

  /** @param {Api.Move} move */
  move(move) {
    this.choice = new Choice(this.view);
    if (this.mistake.good_moves.some((it) => sameMove(move, it))) return this.solve(move);
    this.miss = sameMove(move, this.mistake.move)
      ? "That is what you did in the game. Try again."
      : "Another move is clearly better. Try again.";
  }

  /** @param {Api.Move} move */
  solve(move) {
    const { game, version, best_move } = this.mistake;
    this.asGood = !sameMove(move, best_move);
    this.end("That’s it!");
    // It is not one of the screen's calls, which would stop at “Next puzzle”.
    palace.call("PUT", `/me/mistakes/${game}/${String(version)}/solved`, { solved: true });
  }

  /** @param {string} title */
  end(title) {
    this.title = title;
    this.over = true;
    this.choice = new Choice({ ...this.view, legal_moves: [] });
    inTab.set("puzzles", [nameOf(this.mistake), ...done()]);
  }

  controls() {
    const own = controls(this);
    if (!this.over) return { ...own, hint: this.miss ?? own.hint };
    return {
      ...own,
      hint: `${this.asGood ? "Just as good" : "Best"} was to ${describeMove(this.view, this.mistake.best_move)}.`,
      actions: [
        primary("Next puzzle", () => go(`/study/puzzles${location.search}`), { key: "next" }),
      ],
    };
  }
}

/** @param {Api.Mistake} mistake */
function lesson({ view, move, goal, cost }) {
  const aim = goal === "place" ? "a better place" : "not losing";
  const points = count(Math.round(100 * cost), "percentage point");
  return `In the game you chose to ${describeMove(view, move)}. That took about ${points} off your chance of ${aim}.`;
}

/** @param {boolean} [any] */
function noneLeft(any) {
  function again() {
    inTab.set("puzzles", null);
    go("/study/puzzles?again");
  }
  return deadEnd(
    any ? "You have done every puzzle" : "No puzzles yet",
    "They come from the mistakes in your own finished games, and in your imports.",
    any && button("Do them again", again),
    h("a.button", { href: "/study" }, "Look for more"),
  );
}
