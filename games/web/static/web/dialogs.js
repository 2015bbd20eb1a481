// Questions that need an answer before anything else.

import { h, mount } from "./dom.js";
import { screenSignal } from "./navigation.js";
import { keepFingerClear } from "./taps.js";
import { button } from "./widgets.js";

/** Shows `draw(close)` under a title. Resolves to what `close` is given, or undefined on Escape.
 * @template T @param {string} title @param {(close: (answer?: T) => void) => Child} draw
 * @returns {Promise<T | undefined>} */
export function ask(title, draw) {
  return new Promise((resolve) => {
    const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: title });
    // The `close` event comes up to a frame late, and until the answer a button ignores a press.
    /** @param {T} [answer] */
    function close(answer) {
      dialog.close();
      dialog.remove();
      unmount();
      resolve(answer);
    }
    // Escape closes it, and a browser may then leave out `cancel`.
    dialog.oncancel = dialog.onclose = () => close();
    screenSignal().addEventListener("abort", () => close());
    document.body.append(dialog);
    const unmount = mount(dialog, () => h("div.panel", h("h2", title), draw(close)));
    dialog.showModal();
    keepFingerClear();
  });
}

/** A dialog's last row: a button that closes it with no answer, and then any others.
 * @param {string} label @param {() => void} close @param {Child[]} others */
export function closingRow(label, close, ...others) {
  const closing = button(label, () => close());
  return h("div.row", closing, others);
}

/** Ask this before anything that cannot be undone. `detail` says what will be lost.
 * @type {(question: string, detail: string, answer: string) => Promise<boolean | undefined>} */
export const confirmed = (question, detail, answer) =>
  ask(question, (close) => [
    h("p", detail),
    closingRow(
      "Go back",
      close,
      button(answer, () => close(true), { class: "danger" }),
    ),
  ]);

/** Shows a text, which may be long, until it is closed.
 * @param {string} title @param {() => Child} draw */
export const tell = (title, draw) =>
  ask(title, (close) => [
    h("div.stacked.reading", { tabindex: 0, role: "group", "aria-label": title }, draw()),
    closingRow("Close", close),
  ]);
