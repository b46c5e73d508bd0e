import { button, element } from "./dom.js";
import { icon } from "./icons.js";

/** The line above the message box that says when something is wrong. */
export class Status {
  node = element("div", { class: "status", role: "status" });
  #shown = null;
  #actions = {};

  get isEmpty() {
    return this.#shown === null;
  }

  /** `actions` maps a button's label to what it does; a null action has no button. */
  show(text, actions = {}) {
    this.#actions = actions;
    const labels = Object.keys(actions).filter((label) => actions[label]);
    const shown = JSON.stringify([text, labels]);
    // Redrawing on every retry would steal focus from the buttons, and be read out again.
    if (shown === this.#shown) return;
    this.#shown = shown;
    const buttons = labels.map((label) => button({ class: "text-button", onclick: () => this.#actions[label]() }, label));
    this.node.replaceChildren(icon("alert"), element("span", {}, text), ...buttons);
  }

  clear() {
    this.#shown = null;
    this.node.replaceChildren();
  }
}
