import { button, element, mayTakeFocus } from "./dom.js";
import { icon } from "./icons.js";
import { renderMarkdown } from "./markdown.js";

/** The join form. `join(name, code)` and `carryOn(pass)` reject with an error to show. */
export function showJoinForm(root, { course, base, code, notice, join, carryOn }) {
  const name = element("input", { name: "name", maxlength: "100", autocomplete: "name" });
  const codeInput = element("input", { name: "code", value: code, autocomplete: "off", autocapitalize: "off" });
  const codeField = element("label", { hidden: course.open || Boolean(code) }, "Course link or code", codeInput);
  const error = element("p", { class: "join-error", id: "join-error", role: "alert" }, notice);
  const nameField = element("label", {}, "Your name", name);
  const pass = element("input", { name: "pass", autocomplete: "one-time-code", autocapitalize: "characters" });
  const passField = element("label", { hidden: true }, "Your personal link, or the code from your other device or app", pass);
  const start = element("button", { class: "primary" }, "Start learning");
  const otherWay = button({ class: "join-other-way", onclick: switchWay }, "I’ve joined before");
  let isJoining = false;

  function switchWay() {
    const isReturning = passField.hidden;
    passField.hidden = !isReturning;
    nameField.hidden = isReturning;
    codeField.hidden = isReturning || course.open || Boolean(code);
    start.textContent = isReturning ? "Carry on" : "Start learning";
    otherWay.textContent = isReturning ? "I’m new here" : "I’ve joined before";
    error.textContent = "";
    (isReturning ? pass : name).focus();
  }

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
    for (const input of [name, codeInput, pass]) input.removeAttribute("aria-invalid");
    if (!passField.hidden) return carryOn(pass.value.split("pass=").at(-1)).catch(({ message }) => complain(message, pass));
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
    nameField,
    codeField,
    passField,
    error,
    start,
    otherWay,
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
  if (mayTakeFocus()) name.focus();
}

function codeIn(linkOrCode) {
  const text = linkOrCode.trim();
  return new URLSearchParams(text.split("?")[1]).get("code") ?? text;
}
