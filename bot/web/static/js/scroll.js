import { button, element } from "./dom.js";
import { icon } from "./icons.js";

const NEAR_END = 48;

/** The scrolling part of the chat. It holds a turn at the top while pictures load, until the student takes over. */
export class ScrollArea {
  #viewport;
  #more;
  #held = null;

  constructor(content) {
    this.#viewport = element("div", { class: "viewport", tabindex: "-1", onscroll: () => this.#offerMore() }, content);
    // For pointers only: the keyboard scrolls by itself as focus moves on.
    this.#more = button(
      { class: "more", hidden: true, tabindex: "-1", onclick: () => this.#pageDown() },
      icon("down"),
      "More below",
    );
    this.node = element("div", { class: "scroll-area" }, this.#viewport, this.#more);
    for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
      this.node.addEventListener(type, () => this.#release(), { passive: true });
    }
    this.#viewport.addEventListener("focusin", ({ target }) => target.tabIndex >= 0 && this.#release());
    const observer = new ResizeObserver(() => this.#align());
    observer.observe(content);
    observer.observe(this.#viewport);
  }

  hold(node, { glide }) {
    this.#held = { node, behavior: glide ? "auto" : "instant" };
    this.#align();
  }

  /** Make a change above `node` without moving it on screen. */
  keepInPlace(node, change) {
    this.#release();
    const before = node.getBoundingClientRect().top;
    change();
    this.#viewport.scrollBy({ top: node.getBoundingClientRect().top - before, behavior: "instant" });
  }

  #release() {
    this.#held = null;
  }

  #align() {
    if (this.#held?.node.isConnected) {
      this.#viewport.scrollTo({ top: this.#held.node.offsetTop, behavior: this.#held.behavior });
    }
    this.#offerMore();
  }

  #offerMore() {
    const { scrollHeight, scrollTop, clientHeight } = this.#viewport;
    this.#more.hidden = scrollHeight - scrollTop - clientHeight < NEAR_END;
  }

  /** A page at a time through the latest turn; from further back, straight to it. */
  #pageDown() {
    const { scrollTop, clientHeight } = this.#viewport;
    const latest = [...this.#viewport.querySelectorAll(".turn")].at(-1);
    this.#viewport.scrollTo({ top: Math.max(scrollTop + 0.8 * clientHeight, latest.offsetTop) });
  }
}
