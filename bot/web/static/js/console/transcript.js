// Draws each turn's replies as the chat does, with buttons that show what was pressed and do nothing.
import { screenReaderText } from "../dom.js";
import { renderLabel } from "../markdown.js";
import { closesQuestion } from "../transcript.js";
import { Turn } from "../turn.js";

let openOptions = null;
let openChips = [];

function markChoice(message) {
  openOptions?.markChoice(message);
  const chip = message.pressed && openChips.findLast(({ label }) => label === message.text)?.node;
  if (chip) {
    chip.classList.add("chosen");
    chip.append(screenReaderText(" (pressed)"));
  }
  openChips = [];
}

function draw(node) {
  const message = JSON.parse(node.dataset.turn);
  if (message.channel !== "console") markChoice(message);
  node.querySelector(".pressed")?.replaceChildren(renderLabel(message.text, ""));
  const turn = new Turn(message, { base: "" });
  turn.answer(message.replies);
  for (const { reply, options } of turn.replies) {
    options?.setEnabled(false);
    if (options || closesQuestion(reply)) openOptions = options;
  }
  const labels = message.replies.flatMap(({ buttons }) => buttons.filter(({ option }) => !option));
  for (const [place, chip] of turn.repliesNode.querySelectorAll(".chip").entries()) {
    chip.disabled = true;
    openChips.push({ label: labels[place].label, node: chip });
  }
  node.querySelector(".replies").replaceWith(turn.repliesNode);
}

document.querySelectorAll("[data-turn]").forEach(draw);
const next = JSON.parse(document.querySelector("[data-next]").dataset.next);
if (next) markChoice(next);

// The replies have pushed the place that the address names down the page.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
