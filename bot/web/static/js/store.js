/** What this browser remembers about one course: `token`, `draft` and `unsent`. */
export class Store {
  #prefix;
  // Holds what localStorage refuses, where it is blocked or full.
  #fallback = new Map();

  constructor(base, courseId) {
    this.#prefix = `tutorloop:${base}/${courseId}:`;
  }

  get(name) {
    if (this.#fallback.has(name)) return this.#fallback.get(name);
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + name));
    } catch {
      return null;
    }
  }

  /** Setting null forgets the value. */
  set(name, value) {
    try {
      if (value === null) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, JSON.stringify(value));
      this.#fallback.delete(name);
    } catch {
      this.#fallback.set(name, value);
    }
  }

  onChangeInAnotherTab(name, listener) {
    addEventListener("storage", (event) => {
      if (event.key === null || event.key === this.#prefix + name) listener();
    });
  }
}
