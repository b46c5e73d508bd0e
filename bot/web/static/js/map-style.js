import { button, element } from "./dom.js";

/** The student's learning style in words, under the map, with a button for each way to correct it. */
export class StylePanel {
  #body = element("div", { class: "style-body" });
  #choose;

  constructor(choose) {
    this.#choose = choose;
    this.node = element("details", { class: "style" }, element("summary", {}, "How you like to learn"), this.#body);
  }

  show({ preferences, reset_style: reset }) {
    const focused = this.#body.contains(document.activeElement) && document.activeElement.textContent;
    this.#body.replaceChildren(
      ...preferences.map(({ text, choices }) =>
        element(
          "div",
          { role: "group", "aria-label": text },
          element("p", {}, text),
          choices.map((choice) => this.#button(choice, { "aria-pressed": String(choice.chosen) })),
        ),
      ),
      element("div", {}, element("p", {}, "This only changes what comes first."), reset && this.#button(reset)),
    );
    [...this.#body.querySelectorAll("button")].find(({ textContent }) => textContent === focused)?.focus();
  }

  #button({ label, button: id }, attributes = {}) {
    return button({ ...attributes, onclick: () => this.#choose({ button: id, title: label }) }, label);
  }
}
