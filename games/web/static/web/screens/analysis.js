// A seat's chance of not losing at each of their decisions, as a chart.

import { Problem } from "/static/palace-client/index.js";
import { get } from "../api.js";
import { gridLine, LEFT, RIGHT, TOP } from "../charts.js";
import { h } from "../dom.js";
import { pause } from "../navigation.js";
import { button, panel } from "../widgets.js";
import { count, describeMove, percent } from "../words.js";

/** @typedef {{decisions?: Api.Decision[], refusal?: string}} Outcome */

const BOTTOM = 108;

/** Resolves to the analysis, or to `{refusal}`, so that the replay still works without it.
 * @param {string} id @param {number} [seat] @returns {Promise<Outcome>} */
export async function loadAnalysis(id, seat) {
  try {
    for (;;) {
      const analysis = await get(`/games/${id}/analysis`, { seat });
      if (analysis) return analysis;
      await pause(1.5);
    }
  } catch (error) {
    if (error instanceof Problem) return { refusal: error.message };
    throw error;
  }
}

/** `own` is whether the seat that is being viewed is the reader's.
 * @param {Outcome | undefined} analysis @param {Api.Game} view @param {boolean} own
 * @param {number} last @param {(version: number) => void} seek */
export function analysisPanel(analysis, view, own, last, seek) {
  if (view.you == null) return panel("Analysis", h("p.detail", "Choose a seat to analyse."));
  const forAPlace = analysis?.decisions?.some((it) => it.goal === "place");
  const title = [
    own ? "Your" : [h("bdi", view.seats[view.you].name), "’s"],
    ` chance of not ${forAPlace ? "being the last still in" : "losing"}`,
  ];
  if (!analysis) return panel(title, h("p.detail", "Working it out…"));
  const { decisions, refusal } = analysis;
  if (!decisions?.length)
    return panel(title, h("p.detail", refusal ?? "There were no decisions to make."));
  const mistakes = decisions.filter((it) => it.mistake);
  const current = decisions.find((it) => facedAt(it) === view.version);
  /** @param {Api.Decision} it */
  const jump = (it) => button(`Move ${it.version}`, () => seek(facedAt(it)), { class: "mistake" });
  const summary = `${count(decisions.length, "decision")}, ${count(mistakes.length, "mistake")}.`;
  return panel(
    title,
    chart(decisions, view.version, last, seek, summary),
    h("p.verdict", current ? verdict(view, current, own) : summary),
    h("div.row", mistakes.map(jump)),
    h("p.detail", "The chances are those among players of equal skill."),
  );
}

/** The verdict on the move that follows this frame, if that was a mistake.
 * @param {Outcome | undefined} analysis @param {Api.Game} view @param {boolean} own */
export function mistakeAt(analysis, view, own) {
  const found = analysis?.decisions?.find((it) => it.mistake && facedAt(it) === view.version);
  return found && verdict(view, found, own);
}

/** A decision has its move's version, so the player was looking at the version before.
 * @param {Api.Decision} decision */
const facedAt = (decision) => decision.version - 1;

/** @param {Api.Game} view @param {Api.Decision} decision @param {boolean} own */
function verdict(view, { move, chance, best_move, best_chance }, own) {
  const who = own || view.you == null ? "You" : view.seats[view.you].name;
  const played = `${who} chose to ${describeMove(view, move)}: ${percent(chance)}.`;
  if (percent(best_chance) === percent(chance)) return `${played} Nothing did better.`;
  return `${played} Best was to ${describeMove(view, best_move)}: ${percent(best_chance)}.`;
}

/** @param {Api.Decision[]} decisions @param {number} at @param {number} last
 * @param {(version: number) => void} seek @param {string} summary */
function chart(decisions, at, last, seek, summary) {
  /** @param {number} version */
  const x = (version) => LEFT + ((RIGHT - LEFT) * version) / last;
  /** @param {number} chance */
  const y = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const points = decisions.map((it) => [x(facedAt(it)), y(it.chance)]);
  const floor = [
    [points[points.length - 1][0], BOTTOM],
    [points[0][0], BOTTOM],
  ];
  const dots = decisions.map((it, n) => {
    const [cx, cy] = points[n];
    return h("circle", {
      cx,
      cy,
      r: it.mistake ? 4.5 : 2.5,
      "data-mistake": it.mistake,
      onclick: () => seek(facedAt(it)),
    });
  });
  return h(
    "svg.chart",
    { viewBox: "0 0 280 116", role: "img", "aria-label": `Chart of ${summary}` },
    [0, 0.5, 1].map((chance) => gridLine(y(chance), percent(chance))),
    h("polygon", { points: [...points, ...floor].join(" ") }),
    h("polyline", { points: points.join(" ") }),
    h("line.cursor", { x1: x(at), x2: x(at), y1: TOP, y2: BOTTOM }),
    dots,
  );
}
