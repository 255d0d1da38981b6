// Suits, court cards and icons, as symbols that the rest of the page refers to by id.

import { COURTS } from "./cards/courts.js";

const SUITS = {
  H: "M50 94C38 76 4 58 4 31 4 15 15 6 28 6c10 0 18 6 22 16C54 12 62 6 72 6c13 0 24 9 24 25 0 27-34 45-46 63z",
  D: "M50 2c11 18 24 34 39 48C74 64 61 80 50 98 39 80 26 64 11 50 26 36 39 20 50 2z",
  S: "M50 2c12 19 44 33 44 57 0 13-10 21-21 21-8 0-15-4-19-10 1 12 5 20 13 27H33c8-7 12-15 13-27-4 6-11 10-19 10C16 80 6 72 6 59 6 35 38 21 50 2z",
  C: "M50 3a21.5 21.5 0 0 1 16 36A21.5 21.5 0 1 1 54 67c1 13 5 23 13 30H33c8-7 12-17 13-30A21.5 21.5 0 1 1 34 39 21.5 21.5 0 0 1 50 3z",
};

const ICONS = {
  undo: "M8 5L3.5 9.5 8 14M4 9.5h10.5a5.25 5.25 0 0 1 0 10.5H10",
  redo: "M16 5l4.5 4.5L16 14M20 9.5H9.5a5.25 5.25 0 0 0 0 10.5H14",
  restart: "M4.5 4v5h5M5 8.5A8 8 0 1 1 4.3 14",
  hint: "M9.5 21h5M9 17.5c0-3-3.2-4-3.2-8.2a6.2 6.2 0 0 1 12.4 0c0 4.2-3.2 5.2-3.2 8.2z",
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 8.5v7M8.5 12h7",
  learn: "M12 4.5l10 5-10 5-10-5zM6 11.5v5c3.5 3 8.5 3 12 0v-5M22 9.5v6",
  records: "M5 20v-7M12 20V4M19 20V9",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.5a2.8 2.8 0 1 1 4.2 2.4c-1 .6-1.5 1-1.5 2M12 17.2v.1",
  settings: "M3.5 7h9M18.5 7h2M3.5 17h2M11.5 17h9M15.5 4a3 3 0 1 0 .01 0M8.5 14a3 3 0 1 0 .01 0",
  share: "M12 15V3.5M8 7l4-4 4 4M7.5 11H5v9.5h14V11h-2.5",
  leagues:
    "M7.5 4h9v6a4.5 4.5 0 0 1-9 0zM7.5 6h-4c0 3 1.5 5 4 5M16.5 6h4c0 3-1.5 5-4 5M12 15v5M8 20h8",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  down: "M7 10l5 5 5-5",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  erase: "M9 5h11.5v14H9l-6.5-7zM11.5 9.5l5 5M16.5 9.5l-5 5",
  flag: "M7 21V3.5L18 8 7 12.5",
};

export function installArt() {
  const symbol = (
    /** @type {string} */ id,
    /** @type {number} */ size,
    /** @type {string} */ art,
  ) => `<symbol id="${id}" viewBox="0 0 ${size} ${size}">${art}</symbol>`;
  const symbols = [
    ...Object.entries(SUITS).map(([suit, d]) => symbol(`suit-${suit}`, 100, `<path d="${d}"/>`)),
    ...Object.entries(COURTS).map(([rank, art]) => symbol(`court-${rank}`, 100, art)),
    ...Object.entries(ICONS).map(([name, d]) => symbol(`${name}-icon`, 24, `<path d="${d}"/>`)),
  ];
  const sprite = `<svg class="unseen" aria-hidden="true">${symbols.join("")}</svg>`;
  document.body.insertAdjacentHTML("beforeend", sprite);
}
