import { button, element } from "./dom.js";
import { icon } from "./icons.js";
import { Graph, isMastered, isRead, legend } from "./map-graph.js";
import { StylePanel } from "./map-style.js";

const SEARCH_FROM_TOPICS = 21;
const SIDE_PANEL_FROM_WIDTH = 900;

/** The topic map: a side panel where `root` is wide enough, and a drawer elsewhere. */
export class TopicMap {
  #graph;
  #panel;
  #search;
  #style;
  #current = null;
  #summary = element("p", { class: "map-summary" });
  #meter = element("div", { class: "meter" });
  #legend = legend([]);
  #noMatch = element("p", { class: "no-match", role: "status" });
  #side = element("aside", { class: "map-side", "aria-label": "Topic map" });
  #drawer = element("dialog", { class: "map-drawer", "aria-label": "Topic map" });

  constructor(root, choose, signal) {
    const closeAndChoose = (choice) => {
      this.#drawer.close();
      choose(choice);
    };
    this.#graph = new Graph(closeAndChoose);
    this.#style = new StylePanel(closeAndChoose);
    this.#search = element("input", {
      type: "search",
      placeholder: "Find a topic",
      "aria-label": "Find a topic",
      hidden: true,
      oninput: () => this.#applySearch(),
    });
    const close = button(
      { class: "tool map-close", "aria-label": "Close the map", onclick: () => this.#drawer.close() },
      icon("cross"),
    );
    const heading = element("div", { class: "map-heading" }, element("h2", {}, "Your map"), this.#summary, close);
    this.#panel = element(
      "div",
      { class: "map" },
      element("div", { class: "map-top" }, heading, this.#meter, this.#search),
      element("div", { class: "map-body" }, this.#graph.node, this.#noMatch),
      this.#legend,
      this.#style.node,
    );
    // The panel fills the dialog, so only a click on the backdrop has the dialog as its target.
    this.#drawer.addEventListener("click", ({ target }) => target === this.#drawer && this.#drawer.close());
    this.opener = button({ class: "tool", "aria-haspopup": "dialog", onclick: () => this.#open() }, icon("map"), "Map");
    this.nodes = [this.#side, this.#drawer];

    const place = () => this.#place(root.clientWidth >= SIDE_PANEL_FROM_WIDTH);
    const observer = new ResizeObserver(place);
    observer.observe(root);
    signal.addEventListener("abort", () => observer.disconnect());
    place();
  }

  show(progress) {
    const total = progress.topics.length;
    const assessed = progress.topics.filter((topic) => topic.assessed).length;
    const mastered = progress.topics.filter(isMastered).length;
    const read = progress.topics.filter(isRead).length;
    const placed = progress.topics.filter((topic) => topic.placed).length;
    const counts = [
      assessed > 0 && `${mastered} of ${assessed} mastered`,
      placed > 0 && `${placed} skipped`,
      assessed < total && `${read} of ${total - assessed} read`,
    ];
    this.#summary.textContent = counts.filter(Boolean).join(", ");
    this.#meter.style.setProperty("--mastery", `${(100 * (mastered + read)) / total}%`);
    this.#legend.replaceChildren(...legend(progress.topics).children);
    this.#search.hidden = total < SEARCH_FROM_TOPICS;
    this.#graph.show(progress);
    this.#style.show(progress);
    this.#applySearch();
    if (progress.current !== this.#current) this.#revealCurrent();
    this.#current = progress.current;
  }

  #applySearch() {
    this.#noMatch.textContent = this.#graph.filter(this.#search.value) ? "" : "No topic has that name.";
  }

  #place(isWide) {
    const home = isWide ? this.#side : this.#drawer;
    if (this.#panel.parentNode === home) return;
    this.#drawer.close();
    home.append(this.#panel);
    this.#side.hidden = !isWide;
    this.opener.hidden = isWide;
    this.#revealCurrent();
  }

  #open() {
    this.#drawer.showModal();
    this.#graph.focus();
    this.#revealCurrent();
  }

  #revealCurrent() {
    const row = this.#graph.currentRow;
    if (!row) return;
    // Not scrollIntoView, which would also scroll a page that the chat is part of.
    const body = this.#graph.node.parentNode;
    const offset = row.getBoundingClientRect().top - body.getBoundingClientRect().top;
    if (offset < 0 || offset + row.offsetHeight > body.clientHeight) body.scrollTop += offset - body.clientHeight / 3;
  }
}
