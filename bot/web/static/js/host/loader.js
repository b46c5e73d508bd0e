// Reads the script tag, opens the frame, and answers it. The frame's side is ../host-page.js.

const SAVED_NAMES = ["token", "draft", "unsent", "student"];
const GREETING_WAIT_MS = 3000;
const IDENTITY_WAIT_MS = 15_000;

function complain(text) {
  console.error(`Tutorloop: ${text}`);
}

/** The page's own storage, since browsers block, split or soon clear that of a frame from another site. */
class Shelf {
  constructor(storage, prefix) {
    this.storage = storage;
    this.prefix = prefix;
  }

  get(name) {
    try {
      return JSON.parse(window[this.storage].getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  set(name, value) {
    try {
      if (value === null) window[this.storage].removeItem(this.prefix + name);
      else window[this.storage].setItem(this.prefix + name, JSON.stringify(value));
    } catch {
      // The frame has its own copy, which lasts as long as the page.
    }
  }
}

async function fetchIdentity(url) {
  const signal = AbortSignal.timeout(IDENTITY_WAIT_MS);
  const response = await fetch(url, { cache: "no-store", redirect: "manual", signal });
  // A redirect is to the site's sign-in page.
  if (response.type === "opaqueredirect" || [401, 403].includes(response.status)) return null;
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.text();
}

class Embedding {
  #removed = new AbortController();
  #server;
  #tag;
  #settings;
  #shelves;
  #panel;
  #port = null;
  #greetingTimer;
  #isLoaded = false;
  #wasPlaced = false;
  #wasRefused = false;
  /** A JWT, a function that gives one, null for nobody, or undefined where the site vouches for no one. */
  #identity;

  constructor(tag) {
    const [server, settings] = [new URL(tag.src).origin, { ...tag.dataset }];
    const { signal } = this.#removed;
    const { course, into, label = "Tutor", identity, identityUrl } = settings;
    const prefix = `tutorloop:${server}/${course}:`;
    this.#server = server;
    this.#tag = tag;
    this.#settings = settings;
    this.#identity = identityUrl ? () => fetchIdentity(identityUrl) : identity;
    this.#shelves = { lasting: new Shelf("localStorage", prefix), tab: new Shelf("sessionStorage", prefix) };
    const frame = make("iframe", { title: label, allow: "fullscreen", referrerPolicy: "no-referrer" });
    frame.addEventListener("load", () => this.#expectGreeting());
    this.#panel = into ? new Panel("div", frame) : new FloatingPanel(frame, label, () => this.#toggled(), signal);

    addEventListener("message", (event) => this.#greeted(event), { signal });
    const isOurs = (key) => this.#identity === undefined && (key === null || key.startsWith(prefix));
    addEventListener("storage", ({ key }) => isOurs(key) && this.#tell({ saved: this.#saved }), { signal });
    // Someone else may have signed in to the site since this page was last in view.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#tell({ recheck: true }), { signal });
    const canRecheck = () => !document.hidden && typeof this.#identity === "function";
    document.addEventListener("visibilitychange", () => canRecheck() && this.#tell({ recheck: true }), { signal });

    // A page that draws itself may bring the element late, or replace it.
    const observer = new MutationObserver(() => this.#place());
    observer.observe(document, { childList: true, subtree: true });
    signal.addEventListener("abort", () => observer.disconnect());
    this.#place();
    const checkPlace = () => this.#panel.node.isConnected || console.warn(`Tutorloop: nothing matches ${into} yet.`);
    addEventListener("load", checkPlace, { signal });
  }

  open() {
    if (this.#panel.node.isConnected) this.#panel.open();
    else this.#shelves.tab.set("open", true);
  }

  close() {
    this.#panel.close();
  }

  identify(identity) {
    this.#identity = identity ?? null;
    if (this.#needsFrame) this.#load();
    this.#tell({ recheck: true });
  }

  remove() {
    this.#removed.abort();
    this.#port?.close();
    this.#panel.node.remove();
  }

  /** An identity that cannot be asked for again is used at once, before it expires. */
  get #needsFrame() {
    return this.#panel.isOpen || (typeof this.#identity === "string" && this.#identity !== "");
  }

  /** What a vouched student types is kept only for this tab, and their token not at all. */
  get #shelf() {
    return this.#identity === undefined ? this.#shelves.lasting : this.#shelves.tab;
  }

  get #saved() {
    return Object.fromEntries(SAVED_NAMES.map((name) => [name, this.#shelf.get(name)]));
  }

  #place() {
    if (this.#panel.node.isConnected) return;
    // The site has drawn a page without the tag, perhaps because its user has signed out.
    if (this.#wasPlaced && !this.#tag.isConnected) return this.remove();
    const parent = this.#settings.into ? document.querySelector(this.#settings.into) : document.body;
    if (!parent) return;
    // A frame that is moved starts again.
    this.#port = null;
    clearTimeout(this.#greetingTimer);
    if (this.#needsFrame) this.#load();
    parent.append(this.#panel.node);
    this.#wasPlaced = true;
    if (this.#shelves.tab.get("open")) this.#panel.open({ quietly: true });
  }

  #load() {
    if (this.#isLoaded) return;
    this.#isLoaded = true;
    const query = new URLSearchParams({ origin: window.origin });
    this.#panel.frame.src = `${this.#server}/embed/${encodeURIComponent(this.#settings.course)}?${query}`;
  }

  #toggled() {
    const { isOpen, frame } = this.#panel;
    this.#shelves.tab.set("open", isOpen || null);
    // After a failure, opening it again is another try.
    if (isOpen && frame.hidden) this.#isLoaded = false;
    if (isOpen) this.#load();
    this.#tell({ takeFocus: isOpen && this.#panel.hasFocus });
  }

  /** A browser does not say why a frame is blank. */
  #expectGreeting() {
    if (!this.#isLoaded) return;
    clearTimeout(this.#greetingTimer);
    this.#greetingTimer = setTimeout(() => {
      if (this.#port || this.#wasRefused || this.#removed.signal.aborted) return;
      const origins = [...new Set([window.origin, ...(location.ancestorOrigins ?? [])])].join(" and ");
      this.#panel.setFailed(true);
      complain(
        `the chat did not load. Check that ${this.#server} is running, that the course allows ${origins}, ` +
          `and that this page's Content-Security-Policy has “frame-src ${this.#server}”.`,
      );
    }, GREETING_WAIT_MS);
  }

  #greeted({ source, origin, data, ports }) {
    if (source !== this.#panel.frame.contentWindow || origin !== this.#server || !data?.tutorloop) return;
    this.#panel.setFailed(false);
    this.#wasRefused = data.tutorloop === "refused";
    if (this.#wasRefused) return complain(data.cause);
    [this.#port] = ports;
    this.#port.onmessage = (event) => this.#heard(event);
    this.#tell({ saved: this.#saved, takeFocus: this.#panel.hasFocus });
  }

  #tell(more = {}) {
    const { code = "" } = this.#settings;
    this.#port?.postMessage({ code, isVouched: this.#identity !== undefined, isOpen: this.#panel.isOpen, ...more });
  }

  #heard({ data, ports: [answer] }) {
    if (data.type === "save" && SAVED_NAMES.includes(data.name)) this.#shelf.set(data.name, data.value);
    if (data.type === "close") this.#panel.close();
    if (data.type === "news") this.#panel.announceNews();
    if (data.type === "fault") complain(data.cause);
    if (data.type === "identity") this.#giveIdentity(answer);
  }

  async #giveIdentity(answer) {
    try {
      const identity = await (typeof this.#identity === "function" ? this.#identity() : this.#identity);
      answer.postMessage({ identity: String(identity ?? "").trim() });
    } catch (error) {
      complain(`no identity could be had from this site: ${error}`);
      answer.postMessage({ hasFailed: true });
    }
  }
}

const tag = document.currentScript ?? document.querySelector('script[src$="/embed.js"][data-course]');
if (tag?.dataset.course) {
  const chats = (window.Tutorloop ??= Object.create(null));
  // A page that navigates without reloading may run the tag again.
  chats[tag.dataset.course]?.remove();
  chats[tag.dataset.course] = new Embedding(tag);
} else complain("the script tag needs data-course.");
