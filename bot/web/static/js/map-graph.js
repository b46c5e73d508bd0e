import { button, element, screenReaderText, svgElement } from "./dom.js";
import { icon } from "./icons.js";
import { layOut } from "./map-layout.js";

const STATUSES = {
  mastered: ["Mastered", "check"],
  learning: ["Learning", "pencil"],
  review: ["Review", "repeat"],
  ready: ["Ready", "play"],
  locked: ["Locked", "lock"],
};
// A topic without questions can only be read.
const READING_STATUSES = { read: ["Read", "check"], reading: ["Reading", "book"] };
const PLACED = ["Skipped", "check"];
// In pixels. Lanes move closer together when there are too many for the room.
const LANE_WIDTH = 22;
const ROOM_FOR_LANES = 96;
const BEND_RADIUS = 14;

function percent(probability) {
  // An estimate is never certain, so it is never shown as 100%.
  return `${Math.min(99, Math.round(100 * probability))}%`;
}

export function isMastered({ status }) {
  return status === "mastered" || status === "review";
}

export function isRead({ assessed, placed, status, read, parts }) {
  return !assessed && !placed && status === "learning" && read === parts;
}

function isDone(topic) {
  return isMastered(topic) || isRead(topic) || topic.placed;
}

function shownStatus(topic) {
  if (topic.placed) return "placed";
  if (topic.assessed || topic.status !== "learning") return topic.status;
  return isRead(topic) ? "read" : "reading";
}

/** What a topic's meter shows: its mastery or, where it has no questions, how much has been read. */
export function measure({ assessed, mastery, read, parts }) {
  if (assessed) return { name: "Mastery", text: percent(mastery), width: percent(mastery) };
  return { name: "Parts read", text: `${read} of ${parts}`, width: `${parts ? (100 * read) / parts : 100}%` };
}

export function legend(topics) {
  const { ready, locked } = STATUSES;
  const shown = {
    ...(topics.some(({ assessed }) => !assessed) && READING_STATUSES),
    ...(topics.some(({ assessed }) => assessed) ? STATUSES : { ready, locked }),
    ...(topics.some(({ placed }) => placed) && { placed: PLACED }),
  };
  const statuses = Object.entries(shown).map(([status, [name, iconName]]) =>
    element("li", { "data-status": status }, element("span", { class: "stop" }, icon(iconName)), name),
  );
  const lines = [
    element("li", {}, element("span", { class: "line-sample" }), "Needed first"),
    element("li", {}, element("span", { class: "line-sample suggested" }), "Helps first"),
  ];
  return element("ul", { class: "legend", "aria-label": "Legend" }, statuses, lines);
}

/** The topics as buttons, over a drawing of the lines between them. One tab stop; the arrow keys move within it. */
export class Graph {
  #lines = svgElement("svg", { class: "lines", "aria-hidden": "true" });
  #list = element("ol", { "aria-label": "Topics. Use the arrow keys to move between them." });
  #layout = { stops: [], edges: [] };
  #rows = [];
  #choose;
  #fill;

  /** `fill` draws a topic into its row, beginning with the stop that the lines run through. */
  constructor(choose, fill = fillRow) {
    this.#choose = choose;
    this.#fill = fill;
    this.node = element("div", { class: "graph" }, this.#lines, this.#list);
    this.#list.addEventListener("keydown", (event) => this.#moveFocus(event));
    for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
      this.#list.addEventListener(type, () => this.#highlight());
    }
    new ResizeObserver(() => this.#drawLines()).observe(this.#list);
  }

  show({ topics, current, goal }) {
    this.#layout = layOut(topics);
    const { stops, laneCount } = this.#layout;
    const laneWidth = Math.min(LANE_WIDTH, ROOM_FOR_LANES / Math.max(1, laneCount - 1));
    this.node.style.setProperty("--lanes-width", `${laneWidth * (laneCount - 1)}px`);
    this.node.classList.toggle("dense", laneWidth < LANE_WIDTH / 2);
    // Rows are reused, so that focus and scroll stay where they are.
    if (this.#rows.length !== stops.length) {
      this.#rows = stops.map((_, row) =>
        button({ class: "topic", onclick: () => this.#choose(this.#layout.stops[row].topic) }),
      );
      this.#list.replaceChildren(...this.#rows.map((row) => element("li", {}, row)));
    }
    const byId = new Map(topics.map((topic) => [topic.id, topic]));
    for (const [index, { topic, lane }] of stops.entries()) {
      this.#rows[index].style.setProperty("--lane-offset", `${lane * laneWidth}px`);
      this.#fill(this.#rows[index], topic, { isCurrent: topic.id === current, isGoal: topic.id === goal, byId });
    }
    if (!this.#list.contains(document.activeElement)) this.#setTabStop(this.currentRow ?? this.#rows[0]);
    this.#drawLines();
  }

  get currentRow() {
    return this.#rows.find((row) => row.hasAttribute("aria-current"));
  }

  focus() {
    this.#rows.find((row) => row.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** Show only the topics whose title holds `query`, and return how many they are. */
  filter(query) {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    for (const [index, { topic }] of this.#layout.stops.entries()) {
      this.#rows[index].parentNode.hidden = !words.every((word) => topic.title.toLowerCase().includes(word));
    }
    this.node.classList.toggle("filtered", words.length > 0);
    const visible = this.#visibleRows;
    if (!visible.some((row) => row.tabIndex === 0)) this.#setTabStop(visible[0]);
    return visible.length;
  }

  get #visibleRows() {
    return this.#rows.filter((row) => !row.parentNode.hidden);
  }

  #setTabStop(stop) {
    for (const row of this.#rows) row.tabIndex = row === stop ? 0 : -1;
  }

  #moveFocus(event) {
    const rows = this.#visibleRows;
    const index = rows.indexOf(event.target);
    const next = rows[{ ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: rows.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    this.#setTabStop(next);
    next.focus();
  }

  #drawLines() {
    const { stops, edges } = this.#layout;
    const frame = this.node.getBoundingClientRect();
    const centres = this.#rows.map((row) => {
      const { x, y, width, height } = row.firstChild.getBoundingClientRect();
      return { x: x + width / 2 - frame.x, y: y + height / 2 - frame.y };
    });
    const paths = edges.map(({ from, to, required }) => {
      const isCleared = isDone(stops[from].topic);
      const classes = ["line", !required && "suggested", isCleared && "cleared"].filter(Boolean).join(" ");
      return svgElement("path", { class: classes, d: route(centres[from], centres[to]), "data-to": to });
    });
    this.#lines.replaceChildren(...paths);
    this.#highlight();
  }

  /** Pick out the lines into the topic under the pointer or the focus. */
  #highlight() {
    const row = this.#rows.indexOf(this.#list.querySelector(".topic:hover, .topic:focus-visible"));
    for (const path of [...this.#lines.children]) {
      // The last drawn lies on top.
      if (path.classList.toggle("lit", Number(path.dataset.to) === row)) this.#lines.append(path);
    }
  }
}

/** Down the parent's lane, then round a bend into the child. */
function route(from, to) {
  const across = to.x - from.x;
  const radius = Math.min(BEND_RADIUS, Math.abs(across));
  return `M${from.x} ${from.y}V${to.y - radius}q0 ${radius} ${Math.sign(across) * radius} ${radius}H${to.x}`;
}

function fillRow(row, topic, { isCurrent, isGoal, byId }) {
  const status = shownStatus(topic);
  const [statusName, iconName] = STATUSES[status] ?? READING_STATUSES[status] ?? PLACED;
  const { name, text, width } = measure(topic);
  const required = topic.requires.map((id) => byId.get(id));
  const titles = (topics) => topics.map(({ title }) => title).join("; ");
  const missing = required.filter((parent) => !isDone(parent));
  const isNewlyMastered = topic.status === "mastered" && ![undefined, "mastered"].includes(row.dataset.status);
  Object.assign(row.dataset, { topic: topic.id, status });
  row.style.setProperty("--mastery", width);
  row.title = required.length ? `Builds on: ${titles(required)}` : "";
  if (isCurrent) row.setAttribute("aria-current", "step");
  else row.removeAttribute("aria-current");
  const details = element(
    "span",
    { class: "topic-details" },
    element("span", { class: "topic-status" }, statusName),
    topic.status === "locked"
      ? missing.length > 0 && element("span", { class: "topic-needs" }, `needs ${titles(missing)}`)
      : // Before a topic is begun, its figure is only the prior, and would read as progress.
        !["ready", "placed"].includes(status) && [
          element("span", { class: "meter" }),
          element("span", {}, screenReaderText(`${name.toLowerCase()} `), text),
        ],
    topic.summary && element("span", { class: "topic-summary" }, topic.summary),
    isCurrent && element("span", { class: "badge" }, "Now"),
    isGoal && element("span", { class: "badge goal" }, icon("flag"), "Goal"),
  );
  row.replaceChildren(
    element("span", { class: isNewlyMastered ? "stop celebrate" : "stop" }, icon(iconName)),
    element("span", { class: "topic-text" }, element("span", { class: "topic-title" }, topic.title), details),
  );
}
