// The only place where text becomes markup. HTML is off, and every address is checked.
import MarkdownIt from "../vendor/markdown-it/markdown-it.esm.min.mjs";
import { element } from "./dom.js";
import { maths } from "./maths.js";
import { watchScroller } from "./scrollers.js";

const VIDEO = /\.(mp4|webm)$/i;
const AUDIO = /\.mp3$/i;
const MOST_PLOT_RETRIES = 6;

const documents = newParser();
// A label sits inside a button, where a link cannot.
const labels = newParser().disable(["link", "autolink"]);

/** `address` as an http(s) URL, or null. Relative addresses belong to the server at `base`. */
export function webUrl(address, base) {
  try {
    const url = new URL(address, new URL(`${base}/`, location.href));
    return ["http:", "https:"].includes(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

export function link(url, ...children) {
  return element("a", { href: url.href, target: "_blank", rel: "noopener noreferrer" }, ...children);
}

export function renderMarkdown(text, base) {
  const prose = element("div", { class: "prose" });
  prose.innerHTML = documents.render(text, { base });
  for (const table of prose.querySelectorAll("table")) {
    const frame = element("div", { class: "table-frame scroller" });
    table.replaceWith(frame);
    frame.append(table);
  }
  prose.querySelectorAll("pre, .scroller").forEach(watchScroller);
  for (const video of prose.querySelectorAll("video")) video.muted = true;
  prose.querySelectorAll("img").forEach(retryPlot);
  return watchScroller(prose);
}

export function renderLabel(text, base) {
  const label = element("span", { class: "label" });
  const environment = { base, isLabel: true };
  // An option may be a block of code, whose lines and indentation matter.
  label.innerHTML = text.includes("\n") ? labels.render(text, environment) : labels.renderInline(text, environment);
  return label;
}

/** The server may be out of reach for a moment, and the question cannot be answered without its plot. */
function retryPlot(image) {
  const address = image.src;
  if (!new URL(address).pathname.startsWith("/plots/")) return;
  let failures = 0;
  image.addEventListener("error", () => {
    if (++failures > MOST_PLOT_RETRIES) return;
    setTimeout(() => image.isConnected && (image.src = address), 1000 * 2 ** failures * (0.75 + Math.random() / 2));
  });
}

function newParser() {
  const parser = new MarkdownIt({ html: false }).use(maths);
  parser.validateLink = (address) => webUrl(address, "") !== null;
  parser.renderer.rules.image = (tokens, index, _options, environment) => media(tokens[index], environment).outerHTML;
  parser.renderer.rules.link_open = (tokens, index, options, { base }, renderer) => {
    const token = tokens[index];
    token.attrSet("href", webUrl(token.attrGet("href"), base).href);
    token.attrSet("target", "_blank");
    token.attrSet("rel", "noopener noreferrer");
    return renderer.renderToken(tokens, index, options);
  };
  return parser;
}

// Built in a document of their own, these elements fetch nothing before they are turned into HTML.
const inertDocument = document.implementation.createHTMLDocument();

function media(token, { base, isLabel }) {
  const url = webUrl(token.attrGet("src"), base);
  const description = plainText(token.children ?? []);
  const isVideo = VIDEO.test(url.pathname);
  const isAudio = AUDIO.test(url.pathname);
  const name = description || (isVideo ? "Video" : isAudio ? "Recording" : "Picture");
  // Loading from another host would tell it who is studying what, so such a picture is only linked to.
  const isForeign = url.origin !== webUrl("", base).origin;
  if (isLabel && (isForeign || isVideo || isAudio)) return element("span", {}, name);
  if (isForeign) return link(url, name);
  if (isAudio) return inertElement("audio", { controls: "", preload: "metadata", "aria-label": name, src: url.href });
  if (isVideo) {
    const attributes = { controls: "", muted: "", playsinline: "", preload: "metadata", "aria-label": name };
    return inertElement("video", { ...attributes, src: url.href });
  }
  // Replies name the PNG, which any client can show. The SVG is sharper, and costs the server next to nothing.
  url.pathname = url.pathname.replace(/^(\/plots\/\w+)\.png$/, "$1.svg");
  return inertElement("img", { loading: "lazy", alt: name, src: url.href });
}

function inertElement(tag, attributes) {
  const node = inertDocument.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function plainText(tokens) {
  return tokens.map((token) => (token.type.endsWith("break") ? " " : token.content)).join("");
}
