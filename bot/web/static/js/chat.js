import { Composer } from "./composer.js";
import { element, mayTakeFocus } from "./dom.js";
import { Header } from "./header.js";
import { TopicMap } from "./map.js";
import { renderMarkdown } from "./markdown.js";
import { keepChecking } from "./news.js";
import { newMessageId, Outbox } from "./outbox.js";
import { keepTrying } from "./retry.js";
import { watchScroller } from "./scrollers.js";
import { Status } from "./status.js";
import { Transcript } from "./transcript.js";

// A fixed id, so that two tabs opened together start one lesson.
const START = { id: "start", button: "start", text: "Start", pressed: true };

/** A joined student's chat: connects its parts to the server, one turn at a time. */
export class Chat {
  #api;
  #outbox;
  #onExpired;
  #onNews;
  #transcript;
  #composer;
  #header;
  #map;
  #status = new Status();
  #closed = new AbortController();
  #isBusy = true;
  // Counted so that an answer which has been overtaken can be ignored.
  #messagesSent = 0;
  #progressRequests = 0;
  #latestNews = "";

  /** Without `onLeave`, signing in and out is a host site's business. */
  constructor(root, { course, base, api, store, onLeave, onExpired, onNews }) {
    const { signal } = this.#closed;
    const say = (text) => this.#trySending({ text });
    const press = ({ id, label }) => this.#trySending({ button: id, text: label, pressed: true });
    this.#api = api;
    this.#onExpired = onExpired;
    this.#onNews = onNews;
    this.#outbox = new Outbox(api, store);
    this.#transcript = new Transcript({ base, say, press, showEarlier: () => this.#showEarlier() });
    this.#composer = new Composer(store, say);
    this.#map = new TopicMap(root, ({ button, title }) => press({ id: button, label: escapeMarkdown(title) }), signal);
    const address = new URL(`${base}/chat/${encodeURIComponent(course.id)}`, location.href).href;
    this.#header = new Header(course, this.#map.opener, onLeave, async () => ({ ...(await api.newCode()), address }));

    const credit =
      course.attribution && watchScroller(element("div", { class: "credit" }, renderMarkdown(course.attribution, base)));
    const dock = element("div", { class: "dock" }, this.#status.node, this.#composer.node, credit);
    const main = element("main", { class: "conversation" }, this.#transcript.node, dock);
    root.replaceChildren(element("div", { class: "chat" }, this.#header.node, main, this.#map.nodes));

    this.#transcript.node.addEventListener("keydown", (event) => isTyping(event) && this.#composer.focus());
    for (const type of ["focus", "online", "visibilitychange"]) {
      addEventListener(type, () => document.hidden || this.#catchUp(), { signal });
    }
    keepChecking((asking) => this.#checkForNews(asking), signal);
    this.#open();
  }

  close() {
    this.#closed.abort();
  }

  async #open() {
    this.#transcript.setTyping(true);
    try {
      const onWait = (error, retryNow) => this.#status.show(`${error.message} Trying again…`, { "Try now": retryNow });
      this.#transcript.merge(await keepTrying(() => this.#api.history(), { signal: this.#closed.signal, onWait }));
    } catch (error) {
      return this.#report(error, { "Try again": () => this.#open() });
    } finally {
      this.#transcript.setTyping(false);
    }
    this.#status.clear();
    this.#isBusy = false;
    this.#refreshProgress();
    for (const message of this.#outbox.unsent) {
      if (this.#closed.signal.aborted) return;
      if (this.#transcript.has(message.id)) this.#outbox.discard(message);
      else await this.#send(message);
    }
    if (this.#transcript.isEmpty && this.#status.isEmpty) await this.#send(START);
    this.#restoreFocus();
  }

  /** A message sent before the last reply is in could be marked against a question that the student has not seen. */
  #trySending(content) {
    if (this.#isBusy) {
      if (this.#status.isEmpty) this.#status.show("One moment. Send that again once the tutor has replied.");
      return false;
    }
    this.#send({ id: newMessageId(), ...content });
    return true;
  }

  async #send(message) {
    const attempt = new AbortController();
    const cancel = () => attempt.abort();
    this.#closed.signal.addEventListener("abort", cancel, { signal: attempt.signal });
    const onWait = (error, retryNow) => {
      this.#transcript.setTyping(false);
      this.#status.show(`${error.message} Your message is saved and will be sent again.`, {
        "Try now": retryNow,
        Cancel: cancel,
      });
    };
    this.#messagesSent++;
    this.#setBusy(true);
    this.#transcript.begin(message);
    try {
      const { replies, progress } = await this.#outbox.deliver(message, { signal: attempt.signal, onWait });
      this.#transcript.finish(replies);
      this.#setBusy(false);
      this.#refreshProgress(progress);
    } catch (error) {
      if (this.#closed.signal.aborted) return;
      this.#outbox.discard(message);
      this.#transcript.withdraw();
      if (!message.pressed) this.#composer.giveBack(message.text);
      this.#setBusy(false);
      // A cancelled message may have arrived all the same.
      if (attempt.signal.aborted) this.#catchUp();
      else this.#report(error, { "Try again": message.pressed ? () => this.#send(message) : null });
    } finally {
      attempt.abort();
    }
    this.#restoreFocus();
  }

  #setBusy(busy) {
    this.#isBusy = busy;
    this.#composer.setBusy(busy);
    this.#status.clear();
  }

  /** Move on from the button that was pressed. Focus that the student has put elsewhere is left alone. */
  #restoreFocus() {
    const focused = document.activeElement;
    const isSpent = focused.matches("body, .replies, .replies button, .topic") || focused === this.#map.opener;
    if (!isSpent || !mayTakeFocus() || focused.closest("dialog[open]")) return;
    // On a touch screen the keyboard would cover the lesson.
    if (this.#transcript.awaitsTyping && matchMedia("(pointer: fine)").matches) this.#composer.focus();
    else this.#transcript.focusLatest();
  }

  async #catchUp() {
    if (this.#isBusy) return;
    const sentBefore = this.#messagesSent;
    this.#refreshProgress();
    const page = await this.#quietly(this.#api.history());
    if (page && sentBefore === this.#messagesSent) this.#transcript.merge(page);
  }

  async #checkForNews(signal) {
    if (this.#isBusy) return;
    const news = await this.#quietly(this.#api.news(this.#latestNews, signal));
    if (!news) return false;
    const isShown = () => !news.latest || this.#transcript.has(news.latest);
    if (!isShown() && !this.#isBusy) {
      this.#onNews?.();
      await this.#catchUp();
    }
    if (isShown()) this.#latestNews = news.latest ?? "";
  }

  async #refreshProgress(given) {
    const request = ++this.#progressRequests;
    const progress = await (given ?? this.#quietly(this.#api.progress()));
    if (!progress || request !== this.#progressRequests) return;
    this.#header.show(progress);
    this.#map.show(progress);
  }

  /** Only a 401 matters here: after any other failure, the next turn or visit to the tab asks again. */
  #quietly(answer) {
    return answer.catch((error) => {
      if (error.status === 401) this.#report(error);
    });
  }

  async #showEarlier() {
    const { cursor } = this.#transcript;
    try {
      const page = await this.#api.history(cursor);
      if (cursor === this.#transcript.cursor) this.#transcript.prepend(page);
    } catch (error) {
      this.#report(error);
    }
  }

  #report(error, actions) {
    if (this.#closed.signal.aborted) return;
    if (error.status === 401) this.#onExpired();
    else this.#status.show(error.message, actions);
  }
}

function isTyping({ key, ctrlKey, metaKey, altKey, target }) {
  return /^\S$/u.test(key) && !ctrlKey && !metaKey && !altKey && !target.matches("video");
}

function escapeMarkdown(text) {
  return text.replace(/[\\`*_[\]<>$|~&#!]/g, "\\$&");
}
