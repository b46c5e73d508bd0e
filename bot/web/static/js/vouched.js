import { ApiError, courseApi, request, studentApi } from "./api.js";
import { Chat } from "./chat.js";
import { button, showSplash } from "./dom.js";
import { keepTrying } from "./retry.js";

const NOBODY = "Sign in to this site to use the tutor.";
const REFUSED = "The tutor couldn’t sign you in. Reload this page.";
const ENDED = "This chat has ended.";

/** The chat of whoever the host site says is signed in. Their token is held in memory alone. */
export class VouchedChat {
  #root;
  #api;
  #host;
  #onNews;
  #course = null;
  #session = null;
  #renewal = null;
  #chat = null;
  #isRevealed = false;
  #subject = null;
  #attempt = new AbortController();

  constructor(root, { courseId, host, onNews }) {
    this.#root = root;
    this.#api = courseApi("", courseId);
    this.#host = host;
    this.#onNews = onNews;
    this.signIn();
  }

  /** The lesson starts only once somebody looks. */
  reveal() {
    this.#isRevealed = true;
    this.#show();
  }

  /** Asks the site again. The same student's chat stays as it is. */
  async signIn() {
    this.#attempt.abort();
    const { signal } = (this.#attempt = new AbortController());
    const onWait = (error) => this.#chat || showSplash(this.#root, `${error.message} Trying again…`);
    try {
      this.#course ??= await keepTrying(this.#api.describe, { signal, onWait });
      const session = await keepTrying(() => this.#exchange(), { signal, onWait });
      if (session.student === this.#session?.student) this.#session.token = session.token;
      else this.#begin(session);
    } catch (error) {
      if (!signal.aborted) this.#end(error);
    }
  }

  /** A page that was left open does not join its student again: that would bring back one who has been erased. */
  async #exchange() {
    const identity = await this.#host.identity();
    if (!identity) throw new ApiError(NOBODY, 401);
    const subject = subjectOf(identity);
    return { ...(await this.#api.vouch(identity, { join: subject !== this.#subject })), subject };
  }

  #begin(session) {
    this.#closeChat();
    if (this.#host.get("student") !== session.student) this.#forgetTyping();
    this.#host.set("student", session.student);
    this.#session = session;
    this.#subject = session.subject;
    this.#show();
  }

  #show() {
    const session = this.#session;
    if (!session || !this.#isRevealed || this.#chat) return;
    const api = studentApi("", (url, options) => this.#request(session, url, options));
    const listeners = { onNews: this.#onNews, onExpired: () => this.signIn() };
    this.#chat = new Chat(this.#root, { course: this.#course, base: "", api, store: this.#host, ...listeners });
  }

  async #request(session, url, options) {
    const { token } = session;
    try {
      return await request(url, { ...options, token });
    } catch (error) {
      if (error.status !== 401 || session !== this.#session) throw error;
      if (token === session.token) await (this.#renewal ??= this.signIn().finally(() => (this.#renewal = null)));
      // One student's message is never sent under another's token.
      if (session !== this.#session) throw error;
      return request(url, { ...options, token: session.token });
    }
  }

  #end(error) {
    this.#closeChat();
    this.#session = null;
    if (error.message === NOBODY) {
      this.#forgetTyping();
      return showSplash(this.#root, NOBODY);
    }
    if (error.status === 410) {
      this.#forgetTyping();
      const onclick = () => {
        this.#subject = null;
        this.signIn();
      };
      return showSplash(this.#root, ENDED, button({ class: "primary", onclick }, "Start a new chat"));
    }
    this.#host.tell("fault", { cause: error.message });
    showSplash(this.#root, REFUSED);
  }

  #closeChat() {
    this.#chat?.close();
    this.#chat = null;
    this.#root.replaceChildren();
  }

  #forgetTyping() {
    for (const name of ["draft", "unsent"]) this.#host.set(name, null);
  }
}

/** Unchecked, and used only to tell one visitor from the next. */
function subjectOf(identity) {
  try {
    return String(JSON.parse(atob(identity.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub);
  } catch {
    return "";
  }
}
