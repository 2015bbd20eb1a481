// Draws a card, 100 units by 140, from the shapes in templates/web/art.svg.

import { h } from "../dom.js";
import { cardName, rankIndex } from "../words.js";

/** @param {number[]} rows */
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [35, y],
    [65, y],
  ]);
/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [50, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(32, 108),
  3: singles(32, 70, 108),
  4: pairs(32, 108),
  5: [...pairs(32, 108), ...singles(70)],
  6: pairs(32, 70, 108),
  7: [...pairs(32, 70, 108), ...singles(51)],
  8: [...pairs(32, 70, 108), ...singles(51, 89)],
  9: [...pairs(29, 56, 84, 111), ...singles(70)],
  T: [...pairs(29, 56, 84, 111), ...singles(42.5, 97.5)],
};

/** `code` is null for the back of a card. A `small` card shows only a large index.
 * @param {string | null} code @param {{small?: boolean, power?: string | null}} options */
export function card(code, { small = false, power } = {}) {
  const attributes = {
    viewBox: "0 0 100 140",
    role: "img",
    "aria-label": code ? cardName(code) + (power ? `, ${power}` : "") : "face-down card",
    "data-card": code,
    "data-red": code != null && "DHR".includes(code[1]),
    "data-power": power,
  };
  if (!code) return h("svg.card", attributes, h("use", { href: "#back" }));
  const [rank, suit] = code[0] === "X" ? "XX" : code;
  return h("svg.card", attributes, small ? smallFace(rank, suit) : face(rank, suit, power));
}

/** @param {() => Child} draw */
const bothWays = (draw) => [draw(), h("g", { transform: "rotate(180 50 70)" }, draw())];

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
function pip(suit, x, y, scale, turn = 0) {
  const transform = `translate(${x} ${y}) scale(${scale}) rotate(${turn})`;
  return h("use", { href: `#suit-${suit}`, transform });
}

/** @param {string} rank @param {number} x @param {number} y @param {number} size */
function index(rank, x, y, size) {
  const squeezed = rank === "T" && { textLength: size * 0.86, lengthAdjust: "spacingAndGlyphs" };
  return h("text.index", { x, y, "font-size": size, ...squeezed }, rankIndex(rank));
}

/** @param {string} rank @param {string} suit */
function smallFace(rank, suit) {
  if (rank === "X") return [pip(suit, 32, 34, 2.4), pip(suit, 62, 98, 2.8)];
  return [index(rank, 32, 58, 62), pip(suit, 56, 101, 2.9)];
}

/** @param {string} rank @param {string} suit @param {string | null} [power] */
function face(rank, suit, power) {
  const corner = () =>
    rank === "X" ? pip(suit, 14, 16, 0.95) : [index(rank, 13, 24, 23), pip(suit, 13, 35, 0.68)];
  const label = power && h("text.power", { transform: "translate(15.5 133) rotate(-90)" }, power);
  return [bothWays(corner), middle(rank, suit), label];
}

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank === "X") return h("use", { href: "#jester" });
  if (rank === "A") return [h("circle.frame", { cx: 50, cy: 70, r: 27 }), pip(suit, 50, 70, 1.9)];
  if (PIPS[rank]) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 0.86, y > 70 ? 180 : 0));
  return [
    h("rect.frame", { x: 24.5, y: 13, width: 51, height: 114, rx: 3 }),
    bothWays(() => [h("use", { href: `#court-${rank}` }), pip(suit, 31.5, 22, 0.45)]),
  ];
}
