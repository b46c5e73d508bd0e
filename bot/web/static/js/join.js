import { element } from "./dom.js";
import { icon } from "./icons.js";
import { renderMarkdown } from "./markdown.js";

/** The join form. `join(name, code)` rejects with an error to show. */
export function showJoinForm(root, { course, base, code, notice, join }) {
  const name = element("input", { name: "name", maxlength: "100", autocomplete: "name" });
  const codeInput = element("input", { name: "code", value: code, autocomplete: "off", autocapitalize: "off" });
  const codeField = element("label", { hidden: course.open || Boolean(code) }, "Course link or code", codeInput);
  const error = element("p", { class: "join-error", id: "join-error", role: "alert" }, notice);
  let isJoining = false;

  function complain(text, input) {
    error.textContent = text;
    input?.setAttribute("aria-invalid", "true");
    input?.setAttribute("aria-describedby", error.id);
    input?.focus();
  }

  async function submit(event) {
    event.preventDefault();
    if (isJoining) return;
    error.textContent = "";
    for (const input of [name, codeInput]) input.removeAttribute("aria-invalid");
    if (!name.value.trim()) return complain("Enter your name to start.", name);
    isJoining = true;
    try {
      await join(name.value.trim(), codeIn(codeInput.value));
    } catch (failure) {
      if (failure.status === 403) codeField.hidden = false;
      complain(failure.message, { 403: codeInput, 422: name }[failure.status]);
    } finally {
      isJoining = false;
    }
  }

  const form = element(
    "form",
    { onsubmit: submit },
    element("label", {}, "Your name", name),
    codeField,
    error,
    element("button", { class: "primary" }, "Start learning"),
  );
  const card = element(
    "div",
    { class: "join-card" },
    element("span", { class: "logo" }, icon("loop")),
    element("h1", {}, course.title),
    course.description && renderMarkdown(course.description, base),
    form,
    element("p", { class: "join-privacy" }, icon("eye"), "Your instructor can read this chat and see your progress."),
  );
  const credit = course.attribution && element("div", { class: "credit" }, renderMarkdown(course.attribution, base));
  root.replaceChildren(element("main", { class: "join" }, card, credit));
  name.focus();
}

function codeIn(linkOrCode) {
  const text = linkOrCode.trim();
  return new URLSearchParams(text.split("?")[1]).get("code") ?? text;
}
