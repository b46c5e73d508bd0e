// The chat's topic map, with the class's figures in place of one student's.
import { element } from "../dom.js";
import { Graph } from "../map-graph.js";

const SHADES = 5;
const root = document.querySelector("#class-map");
const topics = JSON.parse(root.dataset.topics);
const { classSize, topicsAPage } = root.dataset;

function showWeakest(topic) {
  const page = Math.floor(topics.indexOf(topic) / topicsAPage) + 1;
  location.assign(`?${new URLSearchParams({ sort: `topic:${topic.id}`, topic_page: page })}#heat-map`);
}

function details({ assessed, started, measured, finished, mastery }) {
  if (!started) return "Nobody has started it";
  if (!assessed) return `No questions. Read by ${finished} of ${classSize}`;
  if (!measured) return `Begun by ${started} of ${classSize}, with no answers yet`;
  return `Mastery ${Math.round(100 * mastery)}%. Started by ${started} of ${classSize}, mastered by ${finished}`;
}

function fillRow(row, topic, { byId }) {
  const isMeasured = topic.mastery !== null;
  const shade = isMeasured ? `shade-${Math.min(SHADES - 1, Math.floor(SHADES * topic.mastery + 1e-9))}` : "";
  const required = topic.requires.map((id) => byId.get(id).title).join("; ");
  row.title = required && `Builds on: ${required}`;
  row.replaceChildren(
    element("span", { class: `stop ${shade}`, "aria-hidden": "true" }, isMeasured && `${Math.round(100 * topic.mastery)}`),
    element(
      "span",
      {},
      element("span", { class: "topic-title" }, topic.title),
      element("span", { class: "topic-details" }, details(topic)),
    ),
  );
}

const graph = new Graph(showWeakest, fillRow);
root.append(graph.node);
graph.show({ topics });
