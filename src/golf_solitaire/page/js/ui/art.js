// Adds the court cards to the page's symbols, which are otherwise in symbols.html.

import { COURTS } from "./cards/courts.js";
import { byId } from "./dom.js";

export function installArt() {
  for (const [rank, art] of Object.entries(COURTS)) {
    const symbol = `<symbol id="court-${rank}" viewBox="0 0 100 100">${art}</symbol>`;
    byId("symbols").insertAdjacentHTML("beforeend", symbol);
  }
}
