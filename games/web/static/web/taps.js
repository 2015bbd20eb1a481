// The second tap of a double tap must not press a button that the first tap brought there. Nor
// must a late tap press one that has taken the place of the button that it was meant for.

const [DOUBLE_TAP_MS, LATE_TAP_MS] = [600, 900];
// A card that can be picked is left out: picking one sends nothing.
const CONTROLS = "a, button:not([aria-pressed])";

/** @type {{x: number, y: number, control: Element, label: string, until: number} | null} */
let tap = null;
let tapping = false;

/** @param {MouseEvent} event */
function note({ detail, clientX: x, clientY: y, target }) {
  tapping = true;
  setTimeout(() => (tapping = false));
  const control = target instanceof Element && target.closest("a, button");
  const byKeyboard = detail === 0;
  if (byKeyboard || !control) return;
  tap = { x, y, control, label: control.textContent, until: performance.now() + DOUBLE_TAP_MS };
}

addEventListener("click", note, { capture: true });

/** @param {Element} control @param {number} ms */
function holdBack(control, ms) {
  if (control.hasAttribute("data-just-shown")) return;
  control.toggleAttribute("data-just-shown", true);
  setTimeout(() => control.removeAttribute("data-just-shown"), ms);
}

function guardDoubleTap() {
  const left = tap ? tap.until - performance.now() : 0;
  if (!tap || left <= 0) return;
  const under = document.elementFromPoint(tap.x, tap.y)?.closest(CONTROLS);
  if (under && !(under === tap.control && under.textContent === tap.label)) holdBack(under, left);
}

/** @typedef {{control: Element, label: string, box: DOMRect}} Action */

/** @type {Action[]} */
let actions = [];
/** @type {(Action & {until: number})[]} */
let gone = [];

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function guardLateTap() {
  const [before, now] = [actions, performance.now()];
  actions = [...document.querySelectorAll(".actions > :not(:disabled)")].map((control) => {
    return { control, label: control.textContent, box: control.getBoundingClientRect() };
  });
  // A player who has just tapped has caused the change, and expects it.
  const lost = tapping ? [] : before.filter((old) => !actions.some((it) => it.label === old.label));
  gone = [...gone, ...lost.map((it) => ({ ...it, until: now + LATE_TAP_MS }))];
  gone = gone.filter((it) => it.until > now);
  for (const { control, label, box } of actions) {
    const old = gone.find((it) => it.label !== label && overlap(it.box, box));
    if (old) holdBack(control, old.until - now);
  }
}

/** Call this whenever the page has changed. */
export function keepFingerClear() {
  guardDoubleTap();
  guardLateTap();
}
