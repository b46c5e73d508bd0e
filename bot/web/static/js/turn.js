import { button, element, screenReaderText } from "./dom.js";
import { renderLabel } from "./markdown.js";
import { Options } from "./options.js";
import { renderReply } from "./reply.js";

/** One message from the student, and the tutor's replies once they have come. */
export class Turn {
  /** Each reply with its `Options`, or null where it has none. */
  replies = [];
  #actions;
  #chipRows = [];

  constructor(message, actions) {
    this.message = message;
    this.#actions = actions;
    this.node = element("div", { class: "turn" }, this.#renderMessage());
    this.repliesNode = element("div", { class: "replies", role: "group", "aria-label": "Tutor", tabindex: "-1" });
  }

  answer(replies) {
    for (const reply of replies) {
      const choices = reply.buttons.filter(({ option }) => option);
      const options = choices.length ? new Options(choices, Boolean(reply.several), this.#actions) : null;
      this.replies.push({ reply, options });
      this.repliesNode.append(renderReply(reply, options?.node, this.#actions.base));
      this.#addChips(reply.buttons.filter(({ option }) => !option));
    }
    if (this.isAside) this.repliesNode.setAttribute("aria-label", "Your instructor");
    this.node.append(this.repliesNode);
  }

  /** An instructor's message stands beside the lesson, which goes on from the turn before it. */
  get isAside() {
    return !this.message.text && this.replies.some(({ reply }) => reply.author);
  }

  showChips(show) {
    for (const row of this.#chipRows) row.hidden = !show;
  }

  #addChips(buttons) {
    if (!buttons.length) return;
    const { base, press } = this.#actions;
    const chips = buttons.map((chip) =>
      button({ class: "chip", onclick: () => press(chip) }, renderLabel(chip.label, base)),
    );
    this.#chipRows.push(this.repliesNode.appendChild(element("div", { class: "chips" }, chips)));
  }

  #renderMessage() {
    const { text, pressed } = this.message;
    if (!text) return null;
    const content = pressed ? renderLabel(text, this.#actions.base) : element("span", { class: "typed" }, text);
    return element("p", { class: "said", dir: "auto" }, screenReaderText("You: "), content);
  }
}
