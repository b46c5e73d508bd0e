const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) update(target);
    else observer.unobserve(target);
  }
});

// A font that arrives late widens a formula without resizing its box.
document.fonts.addEventListener("loadingdone", () => document.querySelectorAll(".scroller").forEach(update));

/** Give `node` a tab stop whenever it overflows, so that it can be scrolled by keyboard. */
export function watchScroller(node) {
  node.classList.add("scroller");
  observer.observe(node);
  return node;
}

function update(node) {
  const scrollsDown = getComputedStyle(node).overflowY === "auto" && node.scrollHeight > node.clientHeight;
  const overflows = scrollsDown || node.scrollWidth > node.clientWidth;
  for (const [name, value] of Object.entries({ tabindex: "0", role: "group", "aria-label": "Scrollable" })) {
    if (overflows) node.setAttribute(name, value);
    else node.removeAttribute(name);
  }
}
