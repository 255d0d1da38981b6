// The device's randomness. The device makes a game's id, so sending the game twice stores it once.

import { LAST_RANDOM_DEAL } from "../facts.js";

/** @type {import("../club/play/dealer.js").Chance} */
export const chance = {
  id: () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0"),
  deal: () => String(1 + Math.floor(Math.random() * LAST_RANDOM_DEAL)),
};
