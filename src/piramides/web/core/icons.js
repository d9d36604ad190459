import { svg } from "./elements.js";

/** @type {Record<string, string>} */
const STROKES = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  bot: "M5 9h14v10H5zM12 9V5h2M9 13v1M15 13v1M2 13v2M22 13v2",
  cards: "M9 3h11v15H9zM5 7v14h11",
  check: "M4 13l5 5L20 7",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "M6 9l6 7 6-7",
  glad: "M8 9v1M16 9v1M6 14q6 7 12 0",
  glum: "M8 9v1M16 9v1M7 18q5-6 10 0",
  lens: "M10 3a7 7 0 100 14 7 7 0 000-14M15 15l6 6",
  table: "M12 3v9M8 9l4 4 4-4M3 18c0 4 18 4 18 0s-18-4-18 0",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  exchange: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  first: "M6 5v14M18 5l-7 7 7 7",
  folder: "M3 6h6l2 2h10v11H3z",
  hide: "M2 10c5 7 15 7 20 0M5 14l-2 3M12 16v4M19 14l2 3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
  graph: "M3 4v16h18M7 15l4-6 4 3 5-7",
  history: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 2",
  home: "M3 11l9-8 9 8M6 10v10h12V10",
  ladder: "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
  language: "M12 3a9 9 0 100 18 9 9 0 000-18c-5 5-5 13 0 18 5-5 5-13 0-18M3 12h18",
  last: "M18 5v14M6 5l7 7-7 7",
  learn: "M2 9l10-5 10 5-10 5zM6 12v5c4 3 8 3 12 0v-5",
  leave: "M10 4H4v16h6M10 12h11M17 8l4 4-4 4",
  menu: "M4 6h16M4 12h16M4 18h16",
  moon: "M20 14A8.5 8.5 0 1110 4a7 7 0 0010 10z",
  muted: "M3 9v6h4l5 4V5L7 9zM16 9l6 6M22 9l-6 6",
  next: "M9 5l7 7-7 7",
  people: "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7M2 20c0-7 14-7 14 0M16 4c4 1 4 6 0 7M19 15q3 1 3 5",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4 21c0-8 16-8 16 0",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  phone: "M7 2h10v20H7zM11 18h2",
  picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9h.1",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  pyramid: "M12 3L2 19l13 2 7-4zM12 3l3 18",
  rematch: "M20 12a8 8 0 11-3-6.2M18 2v5h-5",
  sound: "M3 9v6h4l5 4V5L7 9zM16 9q2 3 0 6M19 6q4 6 0 12",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L12 17.2l-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  stop: "M6 6h12v12H6z",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-3",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: STROKES[name] }));
}
