import { button, element } from "./dom.js";
import { link } from "./markdown.js";

/** A dialog with a one-time code that signs the student in elsewhere. `open` asks for a fresh one. */
export function otherDeviceDialog(newCode) {
  const body = element("div", { class: "other-device", role: "status" });
  const node = element(
    "dialog",
    { class: "confirm", "aria-label": "Carry on from another device" },
    element("h2", {}, "Carry on from another device"),
    body,
    element("div", { class: "confirm-buttons" }, button({ class: "primary", onclick: () => node.close() }, "Done")),
  );

  async function open() {
    body.replaceChildren("Getting a code…");
    node.showModal();
    try {
      const { code, minutes, address, apps } = await newCode();
      body.replaceChildren(
        element("p", {}, `There, open the course (${address}), choose “I’ve joined before” and enter:`),
        element("p", { class: "device-code" }, code),
        ...waysToApps(apps),
        element("p", {}, `It works once, within ${minutes} minutes. Whoever uses it can read your chat.`),
      );
    } catch (error) {
      body.replaceChildren(error.message);
    }
  }

  return { node, open };
}

function waysToApps(apps) {
  if (!apps.length) return [];
  const titles = apps.map(({ title }) => title).join(" or ");
  return [
    element("p", {}, `Or send that code to the tutor in ${titles}, and carry on there with the same progress.`),
    ...apps.filter(({ url }) => url).map(({ title, url }) => element("p", {}, link(new URL(url), `Open in ${title}`))),
  ];
}
