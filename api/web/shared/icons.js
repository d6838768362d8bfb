// Line icons on a 24 × 24 grid. They decorate: the words beside them, or a label, carry the meaning.
import { html } from "./ui.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const PATHS = {
  alert: "M12 4 2.8 20h18.4zM12 10v4.5M12 17.3v.2",
  back: "M19 12H5M11 6l-6 6 6 6",
  ball: `${ring(12, 12, 8.5)}M8 11a4.5 4.5 0 0 1 3.5-3.3`,
  board: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  broadcast: `${ring(12, 12, 1.6)}M8 8a6 6 0 0 0 0 8M16 8a6 6 0 0 1 0 8M5 5a10 10 0 0 0 0 14M19 5a10 10 0 0 1 0 14`,
  camera: `M3 8h4l2-3h6l2 3h4v11H3z${ring(12, 13, 3.5)}`,
  check: "m5 12.5 4.5 4.5L19 7.5",
  clock: `${ring(12, 12, 9)}M12 7v5l3.5 2`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 10.5l5 5 5-5M4 20h16",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  flag: "M5 21V4M5 5h14l-3 4 3 4H5",
  keyboard: "M2.5 6h19v12h-19zM7 10h.1M12 10h.1M17 10h.1M8 14.5h8",
  minus: "M5 12h14",
  mirror: "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
  more: `${ring(5, 12, 1)}${ring(12, 12, 1)}${ring(19, 12, 1)}`,
  next: "M5 12h14M13 6l6 6-6 6",
  phone: "M7 2.5h10v19H7zM11 18h2",
  photo: `M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5${ring(16, 9, 1)}`,
  play: "M7 4.5v15L19.5 12z",
  plus: "M12 5v14M5 12h14",
  power: "M12 3v9M7 6.2a8 8 0 1 0 10 0",
  question: `${ring(12, 12, 9)}M9.3 9.5a2.7 2.7 0 1 1 3.9 2.4c-.8.5-1.2 1-1.2 1.9M12 16.8v.2`,
  redo: "m15 5 5 5-5 5M20 10H9.5a5 5 0 0 0 0 10H13",
  rotate: "M20 4v5h-5M19.5 9A8 8 0 1 0 20 13.5",
  settings: `M4 7h8M17 7h3M4 17h3M12 17h8${ring(14.5, 7, 2.5)}${ring(9.5, 17, 2.5)}`,
  sound: "M4 9.5v5h3.5l5 4.5V5l-5 4.5zM16 9a4.2 4.2 0 0 1 0 6M18.7 6a8.4 8.4 0 0 1 0 12",
  soundOff: "M4 9.5v5h3.5l5 4.5V5l-5 4.5zM16.5 9.5l5 5M21.5 9.5l-5 5",
  star: "m12 3.5 2.6 5.5 6 .8-4.4 4.2 1.1 6-5.3-2.9L6.7 20l1.1-6-4.4-4.2 6-.8z",
  stop: "M6 6h12v12H6z",
  trash: "M4 7h16M9.5 7V4h5v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3.5 1.5 5 4 5.3M17 6h3.5c0 3.5-1.5 5-4 5.3M12 14v6M8 20h8",
  undo: "m9 5-5 5 5 5M4 10h10.5a5 5 0 0 1 0 10H11",
  upload: "M12 16V5M7 9.5l5-5 5 5M4 20h16",
};

export const Icon = ({ name }) => html`
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>
`;
