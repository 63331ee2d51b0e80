// Describes a page as plain values, and changes only what differs, so that focus, typing and
// drags survive each update. Strings only ever become text nodes.

const SVG_TAGS = new Set(["svg", "use", "path", "circle", "line", "polyline", "text", "g"]);
const described = new WeakMap();

/** `h("p.note", {role: "status"}, "text")`. A child may be a live Node, a list, or falsy. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = rest[0]?.constructor === Object && !rest[0].tag;
  const props = hasProps ? { ...rest.shift() } : {};
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  return { tag, props, key: props.key ?? selector, children: rest };
}

export function render(parent, ...children) {
  const spare = [...parent.childNodes];
  const nodes = children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : realise(child, spare)));
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

function realise(child, spare) {
  const fits = child.tag
    ? (node) => described.get(node)?.key === child.key && node.localName === child.tag
    : (node) => node instanceof Text;
  const index = spare.findIndex(fits);
  const node = index < 0 ? create(child.tag) : spare.splice(index, 1)[0];
  if (child.tag) update(node, child);
  else if (node.data !== String(child)) node.data = child;
  return node;
}

function create(tag) {
  if (!tag) return new Text();
  if (SVG_TAGS.has(tag)) return document.createElementNS("http://www.w3.org/2000/svg", tag);
  return document.createElement(tag);
}

function update(element, description) {
  const before = described.get(element)?.props ?? {};
  described.set(element, description);
  render(element, description.children);
  for (const name of Object.keys({ ...before, ...description.props })) {
    const value = description.props[name];
    if (name !== "key" && value !== before[name]) set(element, name, value);
  }
}

function set(element, name, value) {
  if (name.startsWith("on")) element[name] = value;
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
  else if (name === "value") element.value = value ?? "";
  else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

export function icon(name) {
  return h("svg.icon", { "aria-hidden": true }, h("use", { href: `/static/icons.svg#${name}` }));
}
