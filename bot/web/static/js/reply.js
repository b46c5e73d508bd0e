import { element } from "./dom.js";
import { icon } from "./icons.js";
import { link, renderMarkdown, webUrl } from "./markdown.js";

// A heading and an icon, so that colour never carries the meaning alone. A notice is plain talk and has neither.
const KINDS = {
  lesson: ["Lesson", "book"],
  question: ["Question", "question"],
  hint: ["Hint", "bulb"],
  solution: ["Solution", "steps"],
  answer: ["From the course", "speech"],
  no_answer: ["No answer found", "search"],
  progress: ["Progress", "chart"],
  resources: ["Resources", "page"],
};
const BY_INSTRUCTOR = {
  notice: ["A message from your instructor", "person"],
  answer: ["Your instructor’s saved answer", "person"],
};
const VERDICTS = {
  correct: ["Correct", "check"],
  partial: ["Partly right", "half"],
  incorrect: ["Incorrect", "cross"],
  wrong_form: ["Check the form", "pencil"],
  unreadable: ["Not marked", "question"],
  unsure: ["Not marked", "question"],
};

export function renderReply({ kind, verdict, text, sources, author }, optionsNode, base) {
  const prose = renderMarkdown(text, base);
  // A heading on its own opens a topic.
  const isDivider = !optionsNode && !sources?.length && prose.querySelector(":scope > h2:only-child");
  if (isDivider) return element("div", { class: "divider" }, prose);
  const [heading, iconName] = (author && BY_INSTRUCTOR[kind]) || (VERDICTS[verdict] ?? KINDS[kind] ?? []);
  return element(
    "div",
    { class: heading ? "reply card" : "reply", "data-kind": kind, "data-verdict": verdict, "data-author": author },
    heading && element("p", { class: "reply-heading" }, icon(iconName), heading),
    prose,
    optionsNode,
    sources?.length > 0 && renderSources(sources, base),
  );
}

function renderSources(sources, base) {
  const items = sources.map(({ title, url }) => {
    const address = url && webUrl(url, base);
    return element("li", {}, icon("page"), address ? link(address, title) : title);
  });
  return element("ul", { class: "sources", "aria-label": "Sources" }, items);
}
