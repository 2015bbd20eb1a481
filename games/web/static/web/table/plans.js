// Leaving moves to the server: a pre-move, a plan, or a bot.

import { ownSeat } from "/static/palace-client/index.js";
import { call } from "../api.js";
import { ask, closingRow } from "../dialogs.js";
import { h } from "../dom.js";
import { must } from "../must.js";
import { button, panel } from "../widgets.js";
import { rankName, rankSign } from "../words.js";

/** @type {[string, Api.AutopilotRequest][]} */
const MODES = [
  ["Play my plain cards", { mode: "plan" }],
  ["Plain cards, until the draw pile is empty", { mode: "plan", until: "draw_empty" }],
  ["Make only the moves with no choice", { mode: "forced" }],
  ["Let a bot play for me", { mode: "full" }],
  ["Leave every move to me", { mode: "off" }],
];
const PRE_MOVE = { mode: "plan", moves: 1, then: "previous" };
/** @type {Words} */
const STATES = {
  off: "You make every move.",
  forced: "Moves with no choice are made for you.",
  full: "A bot is playing for you.",
};

/** @param {LiveGame} live @param {Api.AutopilotRequest} body */
export async function setAutopilot(live, body) {
  live.receive(await call("PUT", `/games/${live.view.id}/autopilot`, body));
}

/** @param {Api.Game} view */
export function planInWords({ autopilot, plan }) {
  if (!plan) return STATES[autopilot ?? "off"];
  const cards = plan.ranks?.map((rank) => `${rankName(rank)}s`).join(", or else ") ?? "plain cards";
  if (plan.moves === 1) return `Planned: your ${cards}, once they fit.`;
  const until = plan.until === "draw_empty" ? ", until the draw pile is empty" : "";
  return `Your ${cards} are played for you${until}.`;
}

/** @param {LiveGame} live @param {string} label */
export const planButton = (live, label) => button(label, () => choosePlan(live), { key: "plan" });

/** The player's mode, and the one tap that changes it to the other usual one.
 * @param {LiveGame} live @param {Child} [more] */
export function planSwitch(live, more) {
  const off = live.view.autopilot === "off";
  const label = off ? "Play plain cards for me" : "Decide every move";
  const toggle = button(label, () => setAutopilot(live, { mode: off ? "plan" : "off" }));
  return [h("p.plan", planInWords(live.view)), h("div.row", toggle, more)];
}

/** @param {LiveGame} live */
export const planPanel = (live) => panel("Autopilot", planSwitch(live, planButton(live, "Change")));

/** @param {Api.Game} view @param {Api.AutopilotRequest} setting */
const isCurrent = ({ autopilot, plan }, { mode, until = "end" }) =>
  autopilot === mode && (!plan || (!plan.ranks && plan.until === until));

/** @param {LiveGame} live */
async function choosePlan(live) {
  const { order, wild, status, rated, draw_count } = live.view;
  const { hand, face_up } = must(ownSeat(live.view));
  const held = new Set((hand?.length ? hand : face_up).map(([rank]) => rank));
  const ranks = status === "playing" ? [...order, ...wild].filter((rank) => held.has(rank)) : [];
  const modes = MODES.filter(
    ([, it]) => !(rated && it.mode === "full") && (draw_count || !it.until),
  );
  /** @type {Api.AutopilotRequest | undefined} */
  const chosen = await ask("Plan ahead", (close) => {
    /** @param {string} rank */
    const once = (rank) =>
      button(rankSign(rank), () => close({ ...PRE_MOVE, ranks: [rank] }), {
        class: "chip",
        "aria-label": `Play my ${rankName(rank)}s once they fit`,
      });
    return [
      ranks.length > 0 && [
        h("p.detail", "Play these once, as soon as they fit. A wild card goes alone."),
        h("div.chips.ranks", ranks.map(once)),
      ],
      h("p.detail", "From now on"),
      modes.map(([label, body]) =>
        button(label, () => close(body), { "aria-current": isCurrent(live.view, body) && "true" }),
      ),
      h("p.detail", "Plain cards are those that are not wild. Other decisions wait for you."),
      closingRow("Go back", close),
    ];
  });
  if (chosen) await setAutopilot(live, chosen);
}
