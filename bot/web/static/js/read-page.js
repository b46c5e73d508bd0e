import { request } from "./api.js";
import { element, showSplash } from "./dom.js";
import { icon } from "./icons.js";
import { renderMarkdown } from "./markdown.js";

const root = document.getElementById("tutorloop");

function show({ course, title, attribution, sections }) {
  document.title = `${title} · ${course}`;
  const contents = sections.map(({ id, title }) =>
    element("li", {}, element("a", { href: `#${encodeURIComponent(id)}` }, title)),
  );
  const cards = sections.map(({ id, title, text, source }) =>
    element(
      "section",
      { id },
      element("h2", {}, title),
      renderMarkdown(text, ""),
      source && element("p", { class: "credit" }, `From ${source}`),
    ),
  );
  const page = element(
    "div",
    { class: "reading" },
    element("header", {}, element("span", { class: "logo" }, icon("loop")), course),
    element(
      "main",
      {},
      element("h1", {}, title),
      sections.length > 1 && element("nav", { "aria-label": "On this page" }, element("ul", {}, contents)),
      cards,
    ),
    attribution && element("footer", { class: "credit" }, renderMarkdown(attribution, "")),
  );
  root.replaceChildren(page);
  holdCitedSection(page, cards);
}

/** The browser looked for the section before it existed, and pictures above it will push it down as they load. */
function holdCitedSection(page, cards) {
  const cited = () => cards.find(({ id }) => `#${encodeURIComponent(id)}` === location.hash);
  const mark = () => cards.forEach((card) => card.classList.toggle("cited", card === cited()));
  addEventListener("hashchange", mark);
  mark();
  const observer = new ResizeObserver(() => cited()?.scrollIntoView());
  observer.observe(page);
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    addEventListener(type, () => observer.disconnect(), { once: true, passive: true });
  }
}

request(`${location.pathname.replace(/\/$/, "")}/text`).then(show, (error) => showSplash(root, error.message));
