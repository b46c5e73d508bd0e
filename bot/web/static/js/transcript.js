import { button, element, screenReaderText } from "./dom.js";
import { ScrollArea } from "./scroll.js";
import { Turn } from "./turn.js";

/** The conversation on screen: which turns it holds, in what order, and which buttons are live. */
export class Transcript {
  /** Where the page before the oldest shown turn starts, or null. */
  cursor = null;
  #turns = [];
  #pending = null;
  #actions;
  #scroll;
  #showEarlier;
  // History sits outside the live log, so that a screen reader does not read it all out.
  #history = element("div", { class: "turns" });
  #log = element("div", { class: "turns", role: "log", "aria-live": "polite", "aria-label": "New messages" });
  #typing = element("div", { class: "typing", hidden: true }, [1, 2, 3].map(() => element("i")));

  constructor(actions) {
    this.#actions = actions;
    this.#typing.append(screenReaderText("The tutor is writing"));
    this.#showEarlier = button({ class: "chip earlier", hidden: true, onclick: actions.showEarlier }, "Show earlier");
    const column = element("div", { class: "column" }, this.#showEarlier, this.#history, this.#log, this.#typing);
    this.#scroll = new ScrollArea(column);
    this.node = this.#scroll.node;
  }

  get isEmpty() {
    return !this.#latestOfLesson;
  }

  get #latestOfLesson() {
    return this.#turns.findLast((turn) => !turn.isAside);
  }

  /** Whether the latest turn ends in a question that must be answered by typing. */
  get awaitsTyping() {
    const last = this.#latestOfLesson?.replies.at(-1);
    return ["question", "hint", "feedback"].includes(last?.reply.kind) && !last.options;
  }

  has(id) {
    return this.#indexOf(id) >= 0;
  }

  /** Bring in the newest page of history, which may hold turns that were taken in another tab. */
  merge({ messages, next }) {
    if (messages.every(({ id }) => this.has(id))) return;
    if (messages.some(({ id }) => this.has(id))) this.#insertMissing(messages);
    else this.#replaceAll(messages, next);
    this.#refresh();
    const firstUnread = this.#turns[this.#turns.indexOf(this.#latestOfLesson) + 1];
    this.#scroll.hold((firstUnread ?? this.#turns.at(-1)).node, { glide: false });
  }

  prepend({ messages, next }) {
    const turns = messages.filter(({ id }) => !this.has(id)).map((message) => this.#answeredTurn(message));
    this.#scroll.keepInPlace(this.#turns[0].node, () => {
      this.#turns.unshift(...turns);
      this.#history.prepend(...turns.map(({ node }) => node));
      this.cursor = next;
      this.#refresh();
    });
    turns.at(-1)?.repliesNode.focus({ preventScroll: true });
  }

  begin(message) {
    this.#pending = new Turn(message, this.#actions);
    this.#log.append(this.#pending.node);
    this.setTyping(true);
    this.#refresh();
    this.#scroll.hold(this.#pending.node, { glide: true });
  }

  finish(replies) {
    const turn = this.#pending;
    turn.answer(replies);
    this.#turns.push(turn);
    this.#endPending();
    this.#scroll.hold(turn.node, { glide: true });
  }

  withdraw() {
    this.#pending.node.remove();
    this.#endPending();
  }

  setTyping(typing) {
    this.#typing.hidden = !typing;
    this.#pending?.node.classList.toggle("unsent", !typing);
  }

  focusLatest() {
    this.#turns.at(-1)?.repliesNode.focus({ preventScroll: true });
  }

  #endPending() {
    this.#pending.node.classList.remove("unsent");
    this.#pending = null;
    this.setTyping(false);
    this.#refresh();
  }

  #indexOf(id) {
    return this.#turns.findIndex(({ message }) => message.id === id);
  }

  #answeredTurn(message) {
    const turn = new Turn(message, this.#actions);
    turn.answer(message.replies);
    return turn;
  }

  #replaceAll(messages, cursor) {
    this.#turns = messages.map((message) => this.#answeredTurn(message));
    this.#history.replaceChildren(...this.#turns.map(({ node }) => node));
    this.#log.replaceChildren();
    this.cursor = cursor;
  }

  #insertMissing(messages) {
    let position = this.#turns.length;
    for (const message of [...messages].reverse()) {
      if (this.has(message.id)) {
        position = this.#indexOf(message.id);
        continue;
      }
      const turn = this.#answeredTurn(message);
      if (position < this.#turns.length) this.#turns[position].node.before(turn.node);
      else this.#log.append(turn.node);
      this.#turns.splice(position, 0, turn);
    }
  }

  #refresh() {
    this.#showEarlier.hidden = !this.cursor;
    const live = [this.#latestOfLesson, this.#turns.findLast((turn) => turn.isAside)];
    let open = null;
    for (const turn of this.#turns) {
      open?.markChoice(turn.message);
      turn.showChips(live.includes(turn) && !this.#pending);
      for (const { reply, options } of turn.replies) {
        if (options || closesQuestion(reply)) {
          open?.setEnabled(false);
          open = options;
        }
      }
    }
    open?.setEnabled(!this.#pending);
  }
}

/** Small talk between a question and its answer leaves the options above it live. */
export function closesQuestion({ kind, verdict }) {
  return ["lesson", "question", "solution"].includes(kind) || verdict === "correct";
}
