// Builds and updates elements. A string only ever becomes a text node, so names need no escaping.

const HANDLERS = ["onclick", "onchange", "oninput", "onkeydown", "onsubmit", "onfocus"];

/** `h("button.primary", {onclick}, "Play")`. Null and false attributes and children are left out. */
export function h(selector, ...content) {
  return build((tag) => document.createElement(tag), selector, content);
}

export function svg(selector, ...content) {
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(create, selector, content);
}

function build(create, selector, content) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (HANDLERS.includes(name)) element[name] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(content));
  return element;
}

const present = (content) => content.flat(Infinity).filter((it) => it != null && it !== false);

/**
 * Updates `parent` to hold `content`. Elements are reused, to keep focus and clicks in progress.
 */
export function show(parent, ...content) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  patchChildren(parent, present(content));
  if (focused && !focused.isConnected) {
    const twin = focused.dataset.key && parent.querySelector(`[data-key="${focused.dataset.key}"]`);
    (twin || parent.closest("[tabindex]")).focus({ preventScroll: true });
  }
}

function patchChildren(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const fresh = child instanceof Node ? child : new Text(child);
    if (!old) parent.append(fresh);
    else if (!alike(old, fresh)) old.replaceWith(fresh);
    else if (old instanceof Element) patch(old, fresh);
    else if (old.data !== fresh.data) old.data = fresh.data;
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

const alike = (a, b) => a.nodeName === b.nodeName && a.dataset?.key === b.dataset?.key;

function patch(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The Content-Security-Policy forbids setting a style as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  patchChildren(old, [...fresh.childNodes]);
}
