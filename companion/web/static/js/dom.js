// Builds elements, and brings those on the page up to date. Strings only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";
const DRAWN = new Set(["svg", "g", "path", "circle", "rect", "line", "polyline", "polygon", "text", "use"]);
const LIVE_PROPERTIES = new Set(["value", "checked"]);
const propsOf = new WeakMap();

/** A description of an element: h("button.primary", {onclick}, "Lock"). */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = rest[0]?.constructor === Object ? { ...rest.shift() } : {};
  const named = Object.entries(props.class ?? {}).filter(([, on]) => on);
  props.class = [...classes, ...named.map(([name]) => name)].join(" ") || null;
  return new Description(tag, props, rest);
}

class Description {
  constructor(tag, props, children) {
    Object.assign(this, { tag, props, children });
  }
}

/** Elements that stay are kept, so focus, a finger on a button and a figure's glide survive an update. */
export function render(parent, ...children) {
  const wanted = children.flat(Infinity);
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, child) ? old : create(child);
    update(node, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function fits(node, child) {
  if (!(child instanceof Description)) return node.nodeType === Node.TEXT_NODE;
  return node.localName === child.tag && propsOf.get(node)?.key === child.props.key;
}

function create(child) {
  if (!(child instanceof Description)) return document.createTextNode("");
  return DRAWN.has(child.tag) ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(node, child) {
  if (!(child instanceof Description)) {
    // What is left out holds its place as empty text, so that the elements after it are not rebuilt.
    const text = child === false || child == null ? "" : String(child);
    if (node.data !== text) node.data = text;
    return;
  }
  render(node, child.children);
  const before = propsOf.get(node) ?? {};
  for (const name of Object.keys({ ...before, ...child.props })) {
    setProp(node, name, child.props[name], before[name]);
  }
  propsOf.set(node, child.props);
}

function setProp(node, name, value, before) {
  if (name === "key") return;
  if (name === "vars") {
    for (const key of Object.keys({ ...before, ...value })) node.style.setProperty(`--${key}`, value?.[key] ?? "");
  } else if (name.startsWith("on")) {
    node[name] = value || null;
  } else if (LIVE_PROPERTIES.has(name)) {
    if (node[name] !== value) node[name] = value ?? "";
  } else if (value === before) {
    return;
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

export const range = (first, last) => Array.from({ length: Math.max(0, last - first + 1) }, (_, n) => first + n);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
