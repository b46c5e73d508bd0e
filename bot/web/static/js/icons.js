import { svgElement } from "./dom.js";

const CIRCLE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

// Strokes on a 24 by 24 grid.
const PATHS = {
  alert: `${CIRCLE}M12 7.5v5.5M12 16.5v.01`,
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  bulb: "M9.5 21h5M9 17.5c0-3-3-4-3-8.5a6 6 0 0 1 12 0c0 4.5-3 5.5-3 8.5z",
  chart: "M5 20v-6M12 20V9M19 20V4",
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  down: "M12 5v14M6 13l6 6 6-6",
  eye: "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5s-7-2-9.5-6.5zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  half: `${CIRCLE}M12 3v18M12 8h7.5M12 12h9M12 16h7.5`,
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  loop: "M2.5 18.5c8 0 14-4 14-9.5a4.5 4.5 0 0 0-9 0c0 5.5 6 9.5 14 9.5",
  map: "M3 6.5L9 4l6 2.5L21 4v13.5L15 20l-6-2.5L3 20zM9 4v13.5M15 6.5V20",
  page: "M6 3h8l4 4v14H6zM9.5 12h5M9.5 16h5",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c.5-3.5 3.5-5.5 7.5-5.5s7 2 7.5 5.5",
  phone: "M7 3h10v18H7zM11 17.5h2",
  play: "M9 6.5v11l8.5-5.5z",
  question: `${CIRCLE}M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8 .5-1.3 1-1.3 1.9M12 16.8v.01`,
  repeat: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6l2.5 2.1M19.5 4v4.5H15",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  speech: "M4 5h16v11h-9l-4 4v-4H4z",
  steps: "M4 6h.01M4 12h.01M4 18h.01M9 6h11M9 12h11M9 18h7",
  up: "M12 19V5M6 11l6-6 6 6",
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svgElement("svg", attributes, svgElement("path", { d: PATHS[name] }));
}
