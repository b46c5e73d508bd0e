import { mountChat } from "./mount.js";

const address = new URL(location.href);

mountChat(document.getElementById("tutorloop"), {
  courseId: decodeURIComponent(address.pathname.split("/").filter(Boolean).at(-1)),
  code: address.searchParams.get("code") ?? "",
  onCourse({ title }) {
    document.title = `${title} · Tutorloop`;
  },
  onJoined() {
    // Keeps the code out of screenshots and shared screens.
    address.searchParams.delete("code");
    history.replaceState(null, "", address);
  },
});
