import { HostPage } from "./host-page.js";
import { mountChat } from "./mount.js";
import { VouchedChat } from "./vouched.js";

const root = document.getElementById("tutorloop");
const courseId = decodeURIComponent(location.pathname.split("/").filter(Boolean).at(-1));
const onNews = () => host.tell("news");
let vouched = null;
let isMounted = false;

const host = new HostPage(new URLSearchParams(location.search).get("origin"), follow);

function follow({ code, isVouched, isOpen, recheck, takeFocus }) {
  if (takeFocus) {
    focusWhereTheyLeftOff();
    // The message can overtake the browser's own showing and focusing of a frame in another process.
    setTimeout(() => document.hasFocus() && document.activeElement === document.body && focusWhereTheyLeftOff(), 250);
  }
  // The site has begun to vouch for a visitor who had the join form, or a chat of their own.
  if (isVouched && isMounted) return location.reload();
  if (isVouched) {
    if (vouched && recheck) vouched.signIn();
    vouched ??= new VouchedChat(root, { courseId, host, onNews });
    if (isOpen) vouched.reveal();
  } else if (!isMounted) {
    isMounted = true;
    mountChat(root, { courseId, code, store: host, onNews });
  }
}

/** Focus that the page gives to the frame reaches nothing inside it. On a touch screen a field would raise the keyboard. */
function focusWhereTheyLeftOff() {
  focus();
  const field = matchMedia("(pointer: fine)").matches && root.querySelector(".composer textarea, .join input");
  (field || [...root.querySelectorAll(".replies")].at(-1))?.focus({ preventScroll: true });
}

addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing && !document.querySelector("dialog[open]")) host.tell("close");
});
