import { mountChat } from "./mount.js";

const address = new URL(location.href);

const pass = new URLSearchParams(address.hash.slice(1)).get("pass");
// A personal link must not stay in the address bar or the browser's history.
address.hash = "";
history.replaceState(null, "", address);
addEventListener("hashchange", () => location.hash.startsWith("#pass=") && location.reload());

mountChat(document.getElementById("tutorloop"), {
  courseId: decodeURIComponent(address.pathname.split("/").filter(Boolean).at(-1)),
  code: address.searchParams.get("code") ?? "",
  pass,
  isPreview: address.searchParams.has("preview"),
  onCourse({ title }) {
    document.title = `${title} · Tutorloop`;
  },
  onJoined() {
    // Keeps the code out of screenshots and shared screens.
    address.searchParams.delete("code");
    history.replaceState(null, "", address);
  },
});
