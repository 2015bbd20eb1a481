// Small parts that several screens use.

import { h, redraw } from "./dom.js";
import { notify } from "./notices.js";

const running = new WeakSet();

/** It ignores a press while `action` is under way, and redraws afterwards. An error is shown.
 * @param {Child} label @param {(pressed: HTMLButtonElement) => unknown} action
 * @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  /** @param {{currentTarget: HTMLButtonElement}} event */
  async function onclick({ currentTarget: pressed }) {
    if (running.has(pressed)) return;
    running.add(pressed);
    try {
      await action(pressed);
    } finally {
      running.delete(pressed);
      redraw();
    }
  }
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** @type {typeof button} */
export const primary = (label, action, attributes) =>
  button(label, action, { class: "primary", ...attributes });

/** @param {Child} title @param {Child[]} content */
export const panel = (title, ...content) => h("section.panel", h("h2", title), ...content);

/** A screen that says what happened, with any other ways on before the way home.
 * @param {string} title @param {string} detail @param {Child[]} ways */
export function deadEnd(title, detail, ...ways) {
  const home = h("a.button.primary", { href: "/" }, "Go to the front page");
  return h("div.panel.narrow", h("h1", title), detail && h("p", detail), ways, home);
}

/** The text of a row: a name that a user chose, and lines of detail under it.
 * @param {string} name @param {Child[]} details */
export function nameAndDetails(name, ...details) {
  const lines = details.map((detail) => detail && h("span.detail", detail));
  return h("span.grow", h("bdi", name), lines);
}

/** @param {string} label @param {string} value */
export function textToCopy(label, value) {
  const input = h("input", { readOnly: true, value, onfocus: (e) => e.currentTarget.select() });
  return h("label.field", label, input);
}

/** @param {string} label @param {string} link A server with no public URL gives only a path. */
export function linkToCopy(label, link) {
  const url = new URL(link, location.href).href;
  /** @param {Element} pressed */
  async function copy(pressed) {
    pressed.parentNode?.querySelector("input")?.select();
    // Browsers give the clipboard only to HTTPS and localhost.
    await navigator.clipboard?.writeText(url);
    notify(navigator.clipboard ? "Link copied." : "The link is selected: copy it.");
  }
  return h("div.copy", textToCopy(label, url), button("Copy", copy));
}

/** @param {Api.Seat} seat */
export function avatar({ seat, name, bot }) {
  const initial = bot ? "⚙\uFE0E" : [...(name ?? "?")][0].toUpperCase();
  return h("span.avatar", { "aria-hidden": "true", "--hue": 200 + seat * 137 }, initial);
}

/** @param {string[]} titles @param {Child[]} rows */
export function scores(titles, rows) {
  const head = titles.map((title) => h("th", { scope: "col" }, title));
  return h("table.scores", h("thead", h("tr", head)), h("tbody", rows));
}

/** @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
