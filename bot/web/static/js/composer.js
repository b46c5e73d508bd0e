import { element } from "./dom.js";
import { icon } from "./icons.js";

/** The message box. What is typed there survives a reload. */
export class Composer {
  #store;
  #input;
  #send;

  /** `say(text)` returns whether the message was taken; if not, it stays in the box. */
  constructor(store, say) {
    this.#store = store;
    this.#input = element("textarea", {
      rows: "1",
      dir: "auto",
      placeholder: "Answer, or ask a question",
      "aria-label": "Message",
      enterkeyhint: "send",
      autocapitalize: "off",
      autocomplete: "off",
      oninput: () => this.#changed(),
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        this.node.requestSubmit();
      },
    });
    this.#send = element("button", { class: "primary send", "aria-label": "Send" }, icon("up"));
    this.node = element("form", { class: "composer" }, this.#input, this.#send);
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (text && say(text)) this.#setText("");
    });
    this.#input.value = store.get("draft") ?? "";
    requestAnimationFrame(() => this.#fitHeight());
  }

  /** Put back a message that was not delivered, ahead of anything typed since. */
  giveBack(text) {
    this.#setText([text, this.#input.value].filter(Boolean).join("\n"));
  }

  setBusy(busy) {
    this.#send.classList.toggle("waiting", busy);
  }

  focus() {
    this.#input.focus();
  }

  #setText(text) {
    this.#input.value = text;
    this.#changed();
  }

  #changed() {
    this.#store.set("draft", this.#input.value || null);
    this.#fitHeight();
  }

  #fitHeight() {
    this.#input.style.height = "";
    if (this.#input.value) this.#input.style.height = `${this.#input.scrollHeight}px`;
  }
}
