// The device's randomness. It makes the ids, so that sending a game twice is harmless.

import { LAST_RANDOM_DEAL } from "../facts.js";

/** @type {import("../club/play/dealer.js").Chance} */
export const chance = {
  id: () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0"),
  deal: () => String(1 + Math.floor(Math.random() * LAST_RANDOM_DEAL)),
};
