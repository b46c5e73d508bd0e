import { keepTrying } from "./retry.js";

/** `crypto.randomUUID` exists only on https and localhost. */
export function newMessageId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Keeps a message in the browser until the server has answered it. Resending is safe, as its id stays the same. */
export class Outbox {
  #api;
  #store;

  constructor(api, store) {
    this.#api = api;
    this.#store = store;
  }

  /** A list, because each tab may have left one. */
  get unsent() {
    return this.#store.get("unsent") ?? [];
  }

  async deliver(message, retryOptions) {
    this.#store.set("unsent", [...this.#allBut(message), message]);
    const answer = await keepTrying(() => this.#api.send(message), retryOptions);
    this.discard(message);
    return answer;
  }

  discard(message) {
    const rest = this.#allBut(message);
    this.#store.set("unsent", rest.length ? rest : null);
  }

  #allBut(message) {
    return this.unsent.filter(({ id }) => id !== message.id);
  }
}
