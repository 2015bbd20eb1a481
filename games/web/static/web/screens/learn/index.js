// Teaches the game. Each lesson is a practice game, whose address says which lesson it is.

import { signIn } from "../../account.js";
import { post } from "../../api.js";
import { h } from "../../dom.js";
import { go, setTitle } from "../../navigation.js";
import { button, primary } from "../../widgets.js";
import { LESSONS } from "./lessons.js";

/** @param {number} index */
async function start(index) {
  const { rule_set, position, pace_seconds } = LESSONS[index];
  await signIn();
  const bots = position.seats.slice(1).map(() => "normal");
  const { id } = await post("/games", { rule_set, position, pace_seconds, bots });
  go(`/game/${id}?lesson=${index + 1}`);
}

export async function learn() {
  setTitle("Learn to play");
  const rows = LESSONS.map(({ title }, index) => button(title, () => start(index)));
  return () =>
    h(
      "div.panel.narrow",
      h("h1", "Learn to play"),
      h(
        "p",
        "Everyone takes turns to lay cards on one pile, and the last player who still has any loses. ",
        "Each lesson is the end of a real game, and takes a few moves.",
      ),
      primary("Start the first lesson", () => start(0)),
      h("h2", "Or choose one"),
      rows,
    );
}

/** The lesson that the address names, for the screen of its game. */
export function currentLesson() {
  const number = Number(new URLSearchParams(location.search).get("lesson"));
  const lesson = LESSONS[number - 1];
  if (!lesson) return null;
  const title = `Lesson ${number} of ${LESSONS.length}: ${lesson.title}`;
  return {
    tip: h("div.tip", h("p", h("b", `${title}. `), lesson.text)),
    /** What the prompt offers once the player is out. @param {boolean} won */
    ending(won) {
      if (!won) return { hint: null, actions: [primary("Try again", () => start(number - 1))] };
      if (number < LESSONS.length) {
        return { hint: null, actions: [primary("Next lesson", () => start(number))] };
      }
      return {
        hint: "That is the game. At any table, press Rules or Why? for more.",
        actions: [h("a.button.primary", { href: "/" }, "Play a whole game")],
      };
    },
  };
}
