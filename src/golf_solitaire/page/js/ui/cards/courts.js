// The king with his driver, the queen with her rose and the jack with the flag, each 100 by 100.
// A robe takes the fill that it inherits and hair takes the colour, so CSS dresses each suit.

import { byId } from "../dom.js";

const [INK, GOLD, SKIN, WHITE] = ["#2a211f", "#eab945", "#fbdcc0", "#fffdf7"];
const [RUBY, LEAF, SILVER, HAIR] = ["#c8283a", "#3f8f5a", "#e8e6e1", "currentColor"];

/** Outlined. With no fill, it is part of the robe. @param {string} d @param {string} [fill] */
const shape = (d, fill) => `<path d="${d}"${fill ? ` fill="${fill}"` : ""}/>`;
/** @param {string} d @param {string} fill */
const patch = (d, fill) => `<path d="${d}" fill="${fill}" stroke="none"/>`;
/** @param {string} d */
const line = (d, colour = INK, width = 0.9) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
/** @param {number} x @param {number} y @param {number} r */
const lozenge = (x, y, r) =>
  `M${x} ${y - 1.4 * r}l${r} ${1.4 * r} ${-r} ${1.4 * r} ${-r} ${-1.4 * r}z`;
/** The left half, and its reflection. @param {string[]} parts */
const both = (...parts) =>
  `${parts.join("")}<g transform="matrix(-1 0 0 1 100 0)">${parts.join("")}</g>`;

const NICHE = `<path d="M5 100V47a45 45 0 0 1 90 0v53z" fill="#f7ebc8" stroke="#dcc079"/>`;
const SHOULDERS = shape("M5 100v-7C7 78 24 73 39 68h22c15 5 32 10 34 25v7z");
const NECK = shape("M43.5 56v11L36 71c3 9 8 13 14 13s11-4 14-13l-7.5-4V56z", SKIN);
const HEAD = shape("M35 28h30v17c0 10-7 18-15 18s-15-8-15-18z", SKIN);
const FEATURES = [
  both(
    patch(disc(39.8, 50, 3.1), "#f5b3a0"),
    patch("M39.2 43q3.7-3.6 7.4 0-3.7 2.6-7.4 0z", WHITE),
    patch(disc(43.3, 42.7, 1.65), INK),
    line("M38.8 43q4-3.8 8 0", INK, 1.1),
    line("M38.6 38.6q4-2.6 8-.4"),
  ),
  line("M50.8 43l1.7 7.2q-2 1.4-4.2.4", "#b9775a"),
].join("");

/** @param {number} x @param {number} y */
const fist = (x, y) =>
  shape(`M${x - 5} ${y + 3}q0-3 3-3h4q3 0 3 3v5q0 3-3 3h-4q-3 0-3-3z`, SKIN) +
  line(`M${x - 5} ${y + 3.8}h5m-5 3.4h5`, INK, 0.6);

const KING = [
  SHOULDERS,
  shape("M39 70h22v30H39z", GOLD),
  patch(lozenge(50, 92, 3.6), RUBY),
  both(
    shape("M38 65C28 68 17 72 12 79c11 0 21 8 24 21h8c0-13-1-25-6-35z", WHITE),
    patch(lozenge(24, 76.5, 1.2) + lozenge(33, 74, 1.2) + lozenge(33, 83, 1.2), INK),
    patch(lozenge(39.5, 93, 1.2), INK),
    line("M8 87c9-1 17 4 20 12.5", GOLD, 2),
    shape("M35 29c-6 8-5 17-9 24-3 7 3 13 10 10l6-6z", SILVER),
    line("M32 42c-1 6-1 9-3 13-1 3 2 5 4 3", "#8d8a86", 0.7),
  ),
  HEAD,
  FEATURES,
  shape("M35 46c1 6 4 8 8 8h14c4 0 7-2 8-8 4 15-1 28-15 37-14-9-19-22-15-37z", SILVER),
  line("M50 65v12", "#8d8a86", 0.7),
  shape("M46 57h8c0 4.5-8 4.5-8 0z", RUBY),
  both(
    line("M44.5 64c0 4 .5 7 2 10M39.5 62c0 3 1 6 2 8", "#8d8a86", 0.7),
    shape("M50 52.5c-5-2.5-8 3-13 3.5 3 4.5 10 3.5 13 0z", WHITE),
  ),
  shape("M34 24c-1-17 33-17 32 0z"),
  shape("M34 29L27 11l13.5 9L50 6l9.5 14L73 11l-7 18z", GOLD),
  shape("M33 27q17-4 34 0v6.5q-17-4-34 0z", GOLD),
  both(shape(disc(27, 10, 2.5), WHITE), patch(disc(40, 29, 1.5), RUBY)),
  shape(disc(50, 5, 2.8), WHITE),
  patch(lozenge(50, 18.5, 2.4) + disc(50, 28.3, 1.7), RUBY),
  shape("M82.8 38h2.4v62h-2.4z", GOLD),
  shape("M82.5 40V30c0-7 5-10 10-8.5 5 1.5 5 7.5 1 10L85.5 36v4z", "#8a5a33"),
  line("M86 28l6-3M86.5 31l7-3.5", GOLD, 0.8),
  fist(84, 80),
];

const QUEEN = [
  shape(
    "M50 19c-17 0-22 13-22 27 0 10-7 14-6 23 1 7 8 10 14 9h28c6 1 13-2 14-9 1-9-6-13-6-23 0-14-5-27-22-27z",
    HAIR,
  ),
  both(line("M32 50c0 8-6 12-5.5 19M37 60c-1 4-4 7-4 11", "#0004")),
  shape("M8 100c0-17 13-25 29-29h26c16 4 29 12 29 29z"),
  shape("M38 84h24l-4 16H42z", WHITE),
  line("M42 90l15 7M58 90l-15 7", GOLD, 1.2),
  shape("M31 72.5C34 85 41 90 50 90s16-5 19-17.5L63 70H37z", GOLD),
  both(line("M22 79c4 6 6 13 6 20.5M15 86c3 4 4 9 4 13.5", GOLD, 1.6)),
  NECK,
  both(
    `<g stroke-width=".5">${shape(disc(42.5, 70, 1.5) + disc(44.3, 72.8, 1.5) + disc(47, 74.6, 1.5), WHITE)}</g>`,
  ),
  patch(lozenge(50, 77.5, 2.3), RUBY),
  shape("M35.5 28h29v16c0 10-7.5 19-14.5 19s-14.5-9-14.5-19z", SKIN),
  FEATURES,
  patch("M45.3 55.8q2.7-2.6 4.7-1.2 2-1.4 4.7 1.2-4.7 5-9.4 0z", RUBY),
  both(
    line("M39 42.8l-1.5-1.3"),
    shape("M50 28c-3 6-10 7-14 12l-1.5 7C30 38 31 22 50 21z", HAIR),
    shape(disc(35.3, 52.5, 1.9), GOLD),
  ),
  shape(
    "M35 26L30 13q7 7 9.5 5L40 9q4 9 6.5 7L50 6l3.5 10Q56 18 60 9l.5 9Q63 20 70 13l-5 13q-15-5-30 0z",
    GOLD,
  ),
  both(shape(disc(29.5, 12, 2) + disc(40, 8, 2), WHITE)),
  shape(disc(50, 5, 2.4), WHITE),
  patch(disc(50, 19, 1.9), RUBY),
  line("M83 94c0-14 2-22 2-34", "#2c6b42", 1.8),
  shape("M84.5 73c1-6 5-8 10-8-1 6-5 8-10 8z", LEAF),
  shape(
    "M85 45c3-2 7 0 7 4 4 2 3 7 0 8-1 4-5 5-7 3-3 2-7 1-7.5-3-3.5-2-3.5-6 0-8 0-4 4.5-6 7.5-4z",
    RUBY,
  ),
  line("M85 53c-2-1 0-4 2-2.5 3 2.5-1 7-4 5.5-4-2-2-8 2-8", "#ffd9d9", 0.8),
  fist(83.5, 81),
];

const JACK = [
  SHOULDERS,
  shape("M36 70h28l-2 30H38z", GOLD),
  `<g stroke="none">${shape(lozenge(44.5, 91, 5.2) + lozenge(55.5, 91, 5.2))}</g>`,
  both(
    line("M27 75c3 7 4 16 4 24.5M18 79.5c3 6 4 13 4 20", WHITE, 1.8),
    shape("M35 28c-6 8-6 16-6.5 22-.5 6 4 10 11 8.5L44 40z", HAIR),
  ),
  shape("M43 56v12l7 10 7-10V56z", SKIN),
  both(shape("M42.5 64L33 70.5 41 82l9-6c-4-3-7-7-7.5-12z", WHITE)),
  HEAD,
  FEATURES,
  line("M45.5 55.3q4.8 3.6 9.5-.6", "#a8323a", 1.2),
  shape(
    "M34.5 42C33 34 35 28 38 26h25c3 3 4 9 2.5 16-1-3-2.5-6-4.5-8-7 2.5-16 2.5-23 1-2 2-3 4-3.5 7z",
    HAIR,
  ),
  shape("M40 24C30 24 17 18 13 4c13-1 25 6 27 20z", WHITE),
  line(
    "M39 24C33 16 26 11 18 7.5M27 12.5l-1-5M32 17l-.5-6M27 12.5l-6 1M32 17l-6 1.5",
    "#8d8a86",
    0.6,
  ),
  shape(disc(55, 9.5, 3.6), GOLD),
  shape("M33 29c-8-3-4-12 10-16 15-4 31-1 32 7 .5 4-4 7-9 8z"),
  shape("M33.5 27q16-5.5 33-1.5v5.5q-17-4-33 1.5z", GOLD),
  shape(disc(38, 26.5, 3), WHITE),
  shape("M80.8 30h2.4v70h-2.4z", WHITE),
  patch("M81.2 56h1.6v7h-1.6zM81.2 69h1.6v7h-1.6z", INK),
  shape("M83.2 31l15 8.5-15 8.5z", RUBY),
  shape(disc(82, 28.5, 2.2), GOLD),
  fist(82, 81),
];

export function installCourts() {
  const pen = `stroke="${INK}" stroke-width=".9" stroke-linejoin="round" stroke-linecap="round"`;
  for (const [rank, parts] of Object.entries({ K: KING, Q: QUEEN, J: JACK })) {
    const symbol = `<symbol id="court-${rank}" viewBox="0 0 100 100" ${pen}>${NICHE}${parts.join("")}</symbol>`;
    byId("symbols").insertAdjacentHTML("beforeend", symbol);
  }
}
