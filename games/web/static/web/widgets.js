// Small controls that several screens use.

import { h } from "./dom.js";
import { notify } from "./notices.js";

const running = new WeakSet();

/** An event handler that ignores a second press while the first is under way. */
export const once = (action) => async (event) => {
  event.preventDefault();
  const control = event.currentTarget;
  if (running.has(control)) return;
  running.add(control);
  try {
    await action(event);
  } finally {
    running.delete(control);
  }
};

export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: once(action), ...attributes }, label);
}

export const primary = (label, action, attributes) =>
  button(label, action, { class: "primary", ...attributes });

export const panel = (title, ...content) => h("section.panel", h("h2", title), content);

export function deadEnd(title, detail) {
  const back = h("a.button.primary", { href: "/" }, "Back to your games");
  return h("div.panel.narrow", h("h1", title), detail && h("p", detail), back);
}

/** `options` are pairs of a value and its label. */
export function select(label, options, chosen, attributes) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("label.field", label, h("select", attributes, options.map(option)));
}

export function linkToCopy(label, url) {
  async function copy(event) {
    event.currentTarget.parentNode.querySelector("input").select();
    // Browsers give the clipboard only to HTTPS and localhost.
    await navigator.clipboard?.writeText(url);
    notify(navigator.clipboard ? "Link copied." : "The link is selected: copy it.");
  }
  const input = h("input", { readonly: true, value: url, onfocus: (e) => e.target.select() });
  return h("div.copy", h("label.field", label, input), button("Copy", copy));
}

export function avatar({ seat, name, bot }) {
  const initial = bot ? "⚙\uFE0E" : [...(name ?? "?")][0].toUpperCase();
  return h("span.avatar", { "aria-hidden": "true", "--hue": 200 + seat * 137 }, initial);
}

export function confirmed(question, answer) {
  return new Promise((resolve) => {
    // The `close` event comes up to a frame late, and until the answer `once` ignores a new press.
    const close = (agreed) => () => {
      dialog.close();
      dialog.remove();
      resolve(agreed);
    };
    const dialog = h(
      "dialog.panel",
      { "aria-label": question },
      h("p", question),
      h("div.row", button("Cancel", close(false)), primary(answer, close(true))),
    );
    // Escape closes it, and a browser may then leave out `cancel`.
    dialog.oncancel = dialog.onclose = close(false);
    document.querySelector("main").append(dialog);
    dialog.showModal();
  });
}
