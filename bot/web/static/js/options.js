import { button, element } from "./dom.js";
import { icon } from "./icons.js";
import { renderLabel } from "./markdown.js";

/** A question's options. One is sent as a button; several are toggled, then sent as their letters. */
export class Options {
  #rows = new Map();
  #several;
  #submit = null;

  constructor(options, several, { base, press, say }) {
    this.#several = several;
    for (const option of options) {
      const row = button(
        { class: "option", "aria-pressed": several && "false" },
        element("span", { class: "option-letter" }, option.option),
        " ",
        renderLabel(withoutLetter(option), base),
        element("span", { class: "option-mark" }),
      );
      row.addEventListener("click", () => (several ? this.#toggle(row) : press(option)));
      this.#rows.set(option, row);
    }
    if (several) {
      const submit = button({ class: "primary", disabled: true, onclick: () => say(this.#ticked.join(", ")) }, "Submit");
      this.#submit = element("div", { class: "options-submit" }, element("span", {}, "0 selected"), submit);
    }
    this.node = element(
      "div",
      { class: several ? "options several" : "options", role: "group", "aria-label": "Options" },
      [...this.#rows.values()],
      this.#submit,
    );
  }

  get #ticked() {
    return [...this.#rows].filter(([, row]) => isTicked(row)).map(([{ option }]) => option);
  }

  setEnabled(enabled) {
    for (const row of this.#rows.values()) row.disabled = !enabled;
    if (this.#submit) this.#submit.hidden = !enabled;
  }

  /** Show which options `message` picked, if it picked any. */
  markChoice({ text, pressed }) {
    const letters = text.toUpperCase().match(/[^\s,]+/g) ?? [];
    const picked = [...this.#rows.keys()].filter(({ label, option }) =>
      pressed ? label === text : letters.includes(option),
    );
    if (!picked.length || (!pressed && picked.length !== letters.length)) return;
    for (const [option, row] of this.#rows) {
      const isPicked = picked.includes(option);
      row.classList.toggle("chosen", isPicked);
      row.lastChild.replaceChildren(...(isPicked ? ["Your answer"] : []));
      if (this.#several) this.#setTicked(row, isPicked);
    }
  }

  #toggle(row) {
    this.#setTicked(row, !isTicked(row));
    row.lastChild.replaceChildren(...(isTicked(row) ? [icon("check")] : []));
    row.classList.remove("chosen");
  }

  #setTicked(row, ticked) {
    row.setAttribute("aria-pressed", String(ticked));
    this.#submit.firstChild.textContent = `${this.#ticked.length} selected`;
    this.#submit.lastChild.disabled = !this.#ticked.length;
  }
}

function isTicked(row) {
  return row.getAttribute("aria-pressed") === "true";
}

function withoutLetter({ label, option }) {
  const prefix = `${option}. `;
  return label.startsWith(prefix) ? label.slice(prefix.length) : label;
}
