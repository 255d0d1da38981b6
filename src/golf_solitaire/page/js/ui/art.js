// Suits, court emblems and icons, as symbols that the rest of the page refers to by id.

const SUITS = {
  H: "M50 94C38 76 4 58 4 31 4 15 15 6 28 6c10 0 18 6 22 16C54 12 62 6 72 6c13 0 24 9 24 25 0 27-34 45-46 63z",
  D: "M50 2c11 18 24 34 39 48C74 64 61 80 50 98 39 80 26 64 11 50 26 36 39 20 50 2z",
  S: "M50 2c12 19 44 33 44 57 0 13-10 21-21 21-8 0-15-4-19-10 1 12 5 20 13 27H33c8-7 12-15 13-27-4 6-11 10-19 10C16 80 6 72 6 59 6 35 38 21 50 2z",
  C: "M50 3a21.5 21.5 0 0 1 16 36A21.5 21.5 0 1 1 54 67c1 13 5 23 13 30H33c8-7 12-17 13-30A21.5 21.5 0 1 1 34 39 21.5 21.5 0 0 1 50 3z",
  // A golf ball on its tee, for a card whose suit is not known.
  none: "M50 4a33 33 0 1 0 .01 0zm0 6a27 27 0 1 1-.01 0zm12 22a4 4 0 1 1-.01 0zm-4 14a4 4 0 1 1-.01 0zm-12 4a4 4 0 1 1-.01 0zM35 74h30c-2 6-10 6-11 10l-4 15-4-15c-1-4-9-4-11-10z",
};

const GOLD = 'fill="#d9a93c"';
const PAPER = 'fill="#fffdf7"';

const LAUREL_BRANCH = `<path d="M47 95C24 92 10 76 9 54" fill="none" stroke="#d9a93c" stroke-width="2"/>
  ${[
    [9, 56, 0],
    [11, 67, -50],
    [11, 67, 18],
    [16, 78, -66],
    [16, 78, 2],
    [25, 87, -84],
    [25, 87, -14],
    [36, 93, -100],
  ]
    .map(([x, y, turn]) => {
      const place = `translate(${x} ${y}) rotate(${turn})`;
      return `<path d="M0 0q-5.5-6 0-13 5.5 7 0 13z" transform="${place}" ${GOLD}/>`;
    })
    .join("")}`;

const CLUB = `<path d="M17 8l57 75" stroke="#d9a93c" stroke-width="3" stroke-linecap="round"/>
  <path d="M17 8l12 15.8" stroke="currentColor" stroke-width="5.5" stroke-linecap="round"/>
  <path d="M70 80l5-2 3 3 13-7c5-2 8 6 4 10L82 94c-3 2-6 0-7-3z"/>`;

/** @param {string} half */
const mirrored = (half) => `${half}<g transform="matrix(-1 0 0 1 100 0)">${half}</g>`;

// The king's crown, the queen's coronet in a wreath, and the jack's shield over crossed clubs.
const COURTS = {
  K: `<path d="M47.5 4h5v7h7v5h-7v14h-5V16h-7v-5h7z" ${GOLD}/>
    <path d="M50 28c-14-8-30-2-28 22h56c2-24-14-30-28-22z" ${GOLD}/>
    <path d="M8 36l22 20 20-30 20 30 22-20-10 42H18z" stroke="#fffdf7" stroke-width="4" paint-order="stroke"/>
    ${mirrored(`<circle cx="7" cy="32" r="5.5" ${GOLD}/><circle cx="31" cy="68" r="3" ${PAPER}/>`)}
    <path d="M50 52l7 10-7 10-7-10z" ${PAPER}/>
    <rect x="16" y="81" width="68" height="11" rx="3" ${GOLD}/>`,
  Q: `${mirrored(LAUREL_BRANCH)}
    <path d="M30 64L20 30q12 18 15 16l1-25q6 20 9 20l5-28 5 28q3 0 9-20l1 25q3 2 15-16L70 64q-20-7-40 0z"/>
    ${mirrored(`<circle cx="19" cy="26" r="4" ${GOLD}/><circle cx="35.5" cy="17" r="4" ${GOLD}/>`)}
    <circle cx="50" cy="9" r="5" ${GOLD}/><circle cx="50" cy="52" r="3.5" ${PAPER}/>
    <path d="M31 68q19-7 38 0l-2 7q-17-6-34 0z" ${GOLD}/>`,
  J: `${mirrored(CLUB)}
    <path d="M28 26q11 1 22-6 11 7 22 6v24c0 14-10 23-22 29-12-6-22-15-22-29z" stroke="#fffdf7" stroke-width="5" paint-order="stroke"/>
    <path d="M44 66V33" stroke="#fffdf7" stroke-width="2.5" stroke-linecap="round"/>
    <path d="M45.5 33l18 7-18 7z" ${GOLD}/><circle cx="54" cy="62" r="3.5" ${PAPER}/>`,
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
