import { button, element } from "./dom.js";
import { icon } from "./icons.js";
import { measure } from "./map-graph.js";
import { otherDeviceDialog } from "./other-device.js";

/** The bar above the chat: the course, the current topic, and the way out. */
export class Header {
  #topic = element("p", { class: "header-topic" });
  #name = element("span", { class: "header-name" });

  constructor(course, mapOpener, leave, newCode) {
    const dialog = leaveDialog(leave);
    const otherDevice = otherDeviceDialog(newCode);
    const otherDeviceButton = button(
      { class: "tool leave", "aria-label": "Other device", "aria-haspopup": "dialog", onclick: otherDevice.open },
      icon("phone"),
      element("span", {}, "Other device"),
    );
    const leaveButton = button(
      { class: "tool leave", "aria-label": "Leave", "aria-haspopup": "dialog", onclick: () => dialog.showModal() },
      icon("leave"),
      element("span", {}, "Leave"),
    );
    this.node = element(
      "header",
      { class: "header" },
      element("span", { class: "logo" }, icon("loop")),
      element("div", { class: "header-titles" }, element("h1", {}, course.title), this.#topic),
      this.#name,
      mapOpener,
      leave && [otherDeviceButton, leaveButton, dialog, otherDevice.node],
    );
  }

  show({ name, topics, current }) {
    this.#name.textContent = name;
    const topic = topics.find(({ id }) => id === current);
    this.#topic.replaceChildren();
    if (!topic) return;
    this.#topic.dataset.status = topic.status;
    const { name: measured, text, width } = measure(topic);
    this.#topic.style.setProperty("--mastery", width);
    const meter = element("span", { class: "meter", role: "img", "aria-label": `${measured} ${text}` });
    this.#topic.append(element("span", {}, topic.title), meter);
  }
}

function leaveDialog(leave) {
  const dialog = element(
    "dialog",
    { class: "confirm", "aria-label": "Leave this course?" },
    element("h2", {}, "Leave this course?"),
    element(
      "p",
      {},
      "To get back to your progress, you will need a personal link from your instructor, or a code from another device.",
    ),
    element("p", {}, "Leave if other people use this computer. On your own, just close the tab."),
    element(
      "div",
      { class: "confirm-buttons" },
      button({ class: "primary", onclick: () => dialog.close() }, "Stay"),
      button({ class: "danger", onclick: leave }, "Leave this browser"),
    ),
  );
  return dialog;
}
