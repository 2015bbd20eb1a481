// Describes elements, and has Preact update the page to match. A string only ever becomes text.

import { must } from "./must.js";
import { keepFingerClear } from "./taps.js";
import { Component, createContext, createElement, render } from "./vendor/preact-11.3.0.js";

export { Component, createContext, createElement };

/** `h("button.primary", {onclick}, "Play")`, for HTML and SVG. Null and false attributes and
 * children are left out, `--name` sets a CSS variable, and `key` tells the rows of a list apart.
 * @template {string} S @param {S} selector
 * @param {[(Attributes<ElementOf<S>> | Child)?, ...Child[]]} content
 * @returns {import("preact").VNode} */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const attributes = content[0]?.constructor === Object && content.shift();
  /** @type {{style?: Record<string, unknown>, [name: string]: unknown}} */
  const props = {};
  for (const [name, value] of Object.entries(attributes || {})) {
    if (name.startsWith("--")) (props.style ??= {})[name] = value;
    else if (value !== false || !name.includes("-")) props[name] = value;
  }
  if (classes.length) props.class = [...classes, props.class ?? ""].join(" ").trim();
  return createElement(tag, props, ...content);
}

/** @type {Map<Element, () => Child>} */
const mounted = new Map();

/** Keeps `element` filled with what `draw` returns. Returns a function that ends this.
 * @param {Element} element @param {() => Child} draw */
export function mount(element, draw) {
  mounted.set(element, draw);
  redraw();
  return () => mounted.delete(element) && render(null, element);
}

export const main = must(document.querySelector("main"));

/** Draws everything again. Buttons and forms call it; so must a stream or a timer. */
export function redraw() {
  const focused = document.activeElement;
  /** @type {HTMLElement | null | undefined} */
  const region = focused?.parentElement?.closest("[tabindex]");
  for (const [element, draw] of mounted) render(draw(), element);
  // Otherwise the keyboard would start again from the top of the page.
  if (region && (!focused?.isConnected || focused.matches(":disabled"))) {
    (region.isConnected ? region : main).focus({ preventScroll: true });
  }
  keepFingerClear();
}

/** An element that no redraw will touch, for an animation.
 * @param {Child} description */
export function toElement(description) {
  const holder = document.createElement("div");
  render(description, holder);
  return must(holder.firstElementChild);
}

/** @extends {Component<{draw: () => Child}>} */
class Ticking extends Component {
  componentDidMount() {
    this.timer = setInterval(() => this.forceUpdate(), 1000);
  }

  componentWillUnmount() {
    clearInterval(this.timer);
  }

  render() {
    return this.props.draw();
  }
}

/** Draws this part alone again every second.
 * @param {() => Child} draw */
export const ticking = (draw) => createElement(Ticking, { draw });
