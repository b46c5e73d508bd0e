import { ApiError, NO_CONNECTION } from "./api.js";

/** The page that frames the chat. Its side is host/loader.js. It also stands in for a `Store`. */
export class HostPage {
  #port;
  #saved = {};
  #listeners = [];

  /** `onChange` gets `{code, isVouched, isOpen, recheck, takeFocus}`, at first and whenever the page has something new. */
  constructor(origin, onChange) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => {
      if (data.saved) this.#take(data.saved);
      onChange(data);
    };
    // The browser hands the port to no other origin, and all else goes through the port.
    parent.postMessage({ tutorloop: "ready" }, origin, [port2]);
  }

  get(name) {
    return this.#saved[name] ?? null;
  }

  set(name, value) {
    this.#saved[name] = value;
    this.tell("save", { name, value });
  }

  onChangeInAnotherTab(name, listener) {
    this.#listeners.push([name, listener]);
  }

  tell(type, details = {}) {
    this.#port.postMessage({ type, ...details });
  }

  /** A signed identity, or "" if nobody is signed in to the site. */
  async identity() {
    const { port1, port2 } = new MessageChannel();
    this.#port.postMessage({ type: "identity" }, [port2]);
    const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
    port1.close();
    if (data.hasFailed) throw new ApiError("This site didn’t say who you are.", NO_CONNECTION);
    return data.identity;
  }

  #take(saved) {
    const changed = this.#listeners.filter(([name]) => saved[name] !== this.get(name));
    this.#saved = saved;
    for (const [, listener] of changed) listener();
  }
}
