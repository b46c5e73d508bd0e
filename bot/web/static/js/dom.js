const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** An element. String children become text nodes, never markup; `onclick` and the like become listeners. */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

export function button(attributes, ...children) {
  return element("button", { type: "button", ...attributes }, ...children);
}

export function screenReaderText(text) {
  return element("span", { class: "visually-hidden" }, text);
}

export function showSplash(root, heading, ...more) {
  root.replaceChildren(element("main", { class: "splash" }, element("h1", {}, heading), more));
}

/** In a frame, taking the focus unasked would pull the visitor away from the page around it. */
export function mayTakeFocus() {
  return parent === window || document.hasFocus();
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}
