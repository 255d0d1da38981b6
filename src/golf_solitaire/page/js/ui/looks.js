// Puts the settings that change how the page looks into effect.

/** @import {WebStorage} from "../device/web-storage.js" */
/** @import {Settings} from "../facts.js" */

export const FELTS = ["green", "blue", "claret", "slate"];
export const BACKS = ["classic", "tartan", "links", "dimples"];

/** Some are kept for early.js, which runs before the first paint. @param {Settings} settings @param {WebStorage} local */
export function applyLooks(
  { theme, felt, back, language, four_colours, left_handed, calm },
  local,
) {
  const root = document.documentElement;
  const early = { theme, felt, back, language };
  Object.assign(root.dataset, early);
  root.classList.toggle("four-colours", four_colours);
  root.classList.toggle("left-handed", left_handed);
  root.classList.toggle("calm", calm);
  // The browser's own bar takes the colour of the felt.
  for (const meta of document.querySelectorAll("meta[name=theme-color]"))
    meta.setAttribute("content", getComputedStyle(document.body).backgroundColor);
  local.set("golf-looks", JSON.stringify(early));
}
