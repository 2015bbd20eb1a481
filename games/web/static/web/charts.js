// What the charts share. Each is 280 units wide, with its scale on the left.

import { h } from "./dom.js";

export const [LEFT, RIGHT, TOP] = [34, 274, 8];

/** @param {number} y @param {Child} label */
export const gridLine = (y, label) => [
  h("line.rule", { x1: LEFT, x2: RIGHT, y1: y, y2: y }),
  h("text", { x: LEFT - 5, y: y + 3 }, label),
];
