import { courseApi, request, studentApi } from "./api.js";
import { Chat } from "./chat.js";
import { showSplash } from "./dom.js";
import { showJoinForm } from "./join.js";
import { keepTrying } from "./retry.js";
import { Store } from "./store.js";

const EXPIRED = "The tutor no longer recognises this browser. Please join again.";

/**
 * Run a course's chat inside `root`, which needs the class `tutorloop` and a height.
 * `base` is the server's address without a trailing slash, or "" for the page's own. `pass` is from a personal link.
 * `store` replaces this page's own storage.
 */
export async function mountChat(root, { base = "", courseId, code = "", pass, isPreview, store, onCourse, onJoined, onNews }) {
  const api = courseApi(base, courseId);
  store ??= new Store(base, isPreview ? `${courseId}/preview` : courseId);
  const splash = (text) => showSplash(root, text);
  let course;
  let chat = null;

  async function join(name, enteredCode) {
    const { token } = await api.join(name, enteredCode);
    code = enteredCode;
    store.set("token", token);
    show();
  }

  async function carryOn(enteredPass) {
    const { token, name, replaces } = await api.carryOn(enteredPass, store.get("token"));
    if (replaces && !isPreview) {
      if (!confirm(`This browser is signed in as ${replaces}. Sign that student out, and carry on as ${name}?`)) return show();
    }
    if (replaces || isPreview) for (const name of ["unsent", "draft"]) store.set(name, null);
    store.set("token", token);
    show();
  }

  function onLeave() {
    for (const name of ["token", "unsent", "draft"]) store.set(name, null);
    show();
  }

  function onExpired() {
    // What was typed goes back to the message box; it must not be sent as an answer to a different lesson.
    const typed = (store.get("unsent") ?? []).filter(({ pressed }) => !pressed).map(({ text }) => text);
    store.set("draft", [...typed, store.get("draft")].filter(Boolean).join("\n") || null);
    for (const name of ["token", "unsent"]) store.set(name, null);
    show(EXPIRED);
  }

  function show(notice) {
    chat?.close();
    chat = null;
    const token = store.get("token");
    if (!token) return showJoinForm(root, { course, base, code, notice, join, carryOn });
    const signed = (url, options) => request(url, { ...options, token });
    chat = new Chat(root, { course, base, api: studentApi(base, signed), store, onLeave, onExpired, onNews });
    onJoined?.();
  }

  try {
    const onWait = (error) => splash(`${error.message} Trying again…`);
    course = await keepTrying(api.describe, { signal: new AbortController().signal, onWait });
  } catch (error) {
    return splash(error.message);
  }
  onCourse?.(course);
  store.onChangeInAnotherTab("token", () => show());
  pass ? await carryOn(pass).catch((error) => show(error.message)) : show();
}
