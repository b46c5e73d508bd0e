// What every page of the console does.
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

for (const time of document.querySelectorAll("time[datetime]")) time.textContent = WHEN.format(new Date(time.dateTime));

document.querySelector("[data-back]")?.addEventListener("click", () => history.back());

addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

for (const button of document.querySelectorAll("[data-busy]")) {
  const label = button.textContent;
  button.form.addEventListener("submit", () => Object.assign(button, { textContent: button.dataset.busy, disabled: true }));
  addEventListener("pageshow", () => Object.assign(button, { textContent: label, disabled: false }));
}

// Markdown and maths are large, so only a page that has some loads them.
const written = document.querySelectorAll("[data-markdown]");
if (written.length) {
  for (const href of ["/static/vendor/katex/katex.min.css", "/static/css/prose.css"]) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }
  const { renderLabel, renderMarkdown } = await import("../markdown.js");
  for (const node of written) {
    const render = node.dataset.markdown === "line" ? renderLabel : renderMarkdown;
    node.replaceChildren(render(node.textContent, ""));
  }
}
