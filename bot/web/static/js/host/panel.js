// Runs in the host's page, joined with loader.js into /embed.js. It uses no inline style and no HTML text, which a
// strict content policy would refuse, and no unit that the host's styles could change.

const FULL_SCREEN = "(max-width: 560px), (max-height: 480px)";
const SPEECH_ICON = "M4 5h16v11h-9l-4 4v-4H4z";
const CROSS_ICON = "M6.5 6.5l11 11M17.5 6.5l-11 11";

const STYLES = `
:host { all: initial !important; display: contents !important; direction: ltr !important; }
* { box-sizing: border-box; font: 600 16px/1.4 system-ui, sans-serif; }
[hidden] { display: none !important; }
.panel {
  flex-direction: column; overflow: hidden; padding: 0; border: 1px solid #8a8b9966; border-radius: 16px;
  background: Canvas; color: CanvasText; color-scheme: light dark;
}
div.panel { display: flex; width: 100%; height: 100%; min-height: 480px; }
dialog.panel {
  position: fixed; z-index: 2147483000; inset: auto 20px 84px auto; width: min(440px, 100vw - 40px);
  height: min(700px, 100dvh - 104px); max-width: none; max-height: none; margin: 0; box-shadow: 0 12px 40px #0004;
}
dialog[open] { display: flex; }
iframe, .fault { flex: 1; width: 100%; min-height: 0; margin: 0; border: 0; }
.fault { align-content: center; padding: 32px; text-align: center; }
button { display: flex; gap: 8px; align-items: center; border: 0; background: #4f46c8; color: #fff; cursor: pointer; }
button:focus-visible { outline: 3px solid #fff; outline-offset: -5px; }
svg { width: 22px; height: 22px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
.launcher {
  position: fixed; z-index: 2147483000; right: 20px; bottom: 20px; height: 52px; padding: 0 22px 0 18px;
  border: 1px solid transparent; border-radius: 26px; box-shadow: 0 4px 16px #0004;
}
.news { padding: 1px 8px; border-radius: 10px; background: #fff; color: #4f46c8; font-size: 13px; }
.close { display: none; flex: none; justify-content: end; height: 44px; padding: 0 14px; }
@media ${FULL_SCREEN} {
  dialog.panel { inset: var(--top, 0) 0 auto; width: 100%; height: var(--height, 100dvh); border: 0; border-radius: 0; }
  .close { display: flex; }
}
@media print { .launcher, dialog.panel { display: none; } }
`;

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function drawing(outline) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/** The frame's place in the page, in a shadow tree of its own. */
class Panel {
  node = document.createElement("tutorloop-chat");
  root = this.node.attachShadow({ mode: "open" });
  #fault = make("p", { className: "fault", hidden: true }, "The tutor can’t be shown just now.");

  constructor(tag, frame) {
    const styles = new CSSStyleSheet();
    styles.replaceSync(STYLES);
    this.root.adoptedStyleSheets = [styles];
    this.frame = frame;
    this.box = make(tag, { className: "panel", id: "panel", lang: "en" }, frame, this.#fault);
    this.root.append(this.box);
  }

  get isOpen() {
    return true;
  }

  get hasFocus() {
    return this.root.activeElement === this.frame;
  }

  setFailed(hasFailed) {
    this.frame.hidden = hasFailed;
    this.#fault.hidden = !hasFailed;
  }

  open() {}
  close() {}
  announceNews() {}
}

/** A button in the corner. Its panel floats beside the page, or on a phone takes the whole screen. */
class FloatingPanel extends Panel {
  #fullScreen = matchMedia(FULL_SCREEN);
  #news = make("span", { className: "news", hidden: true }, "New message");
  #launcher;
  #onToggle;

  constructor(frame, label, onToggle, signal) {
    super("dialog", frame);
    this.#onToggle = onToggle;
    const toggle = () => (this.isOpen ? this.close() : this.open());
    this.#launcher = make("button", { className: "launcher", onclick: toggle }, drawing(SPEECH_ICON), label, this.#news);
    this.#launcher.setAttribute("aria-controls", this.box.id);
    this.#launcher.setAttribute("aria-expanded", "false");
    this.box.setAttribute("aria-label", label);
    this.box.prepend(make("button", { className: "close", onclick: toggle }, "Close", drawing(CROSS_ICON)));
    this.box.addEventListener("close", () => this.isOpen || this.#changed());
    this.root.prepend(this.#launcher);
    this.root.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    this.#fullScreen.addEventListener("change", () => this.isOpen && this.#show(), { signal });
    for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, () => this.#fit(), { signal });
  }

  get isOpen() {
    return this.box.open;
  }

  /** `quietly` leaves the focus where it is, for a panel that was open on the page before. */
  open({ quietly = false } = {}) {
    this.#show();
    if (!quietly) this.frame.focus();
    this.#changed();
  }

  close() {
    if (!this.isOpen) return;
    const hadFocus = this.root.activeElement !== null;
    this.box.close();
    if (hadFocus) this.#launcher.focus();
  }

  announceNews() {
    this.#news.hidden = this.isOpen;
  }

  #show() {
    this.box.close();
    if (this.#fullScreen.matches) this.box.showModal();
    else this.box.open = true;
  }

  #changed() {
    this.#news.hidden = true;
    this.#launcher.setAttribute("aria-expanded", String(this.isOpen));
    this.#launcher.firstChild.replaceWith(drawing(this.isOpen ? CROSS_ICON : SPEECH_ICON));
    this.#onToggle();
  }

  /** Keeps the message box above a phone's keyboard. Someone who has zoomed in is left to pan. */
  #fit() {
    const { height, offsetTop, scale } = visualViewport;
    this.box.style.setProperty("--height", scale > 1 ? "" : `${height}px`);
    this.box.style.setProperty("--top", scale > 1 ? "" : `${offsetTop}px`);
  }
}
