// A new player starts on easy deals, with a guide.
//
// These choices are dated 0, so that any other outranks them. A server that has not been heard may
// hold years of the player's games: until it is, they are dated earlier still, and are not sent.

/** @import {Choices} from "../club/settings.js" */
import { DEFAULTS } from "../facts.js";

const WELCOME = /** @type {const} */ ({ grade: "easy", guided: true });
const UNSETTLED = -1;

/** @param {[string, Choices[string]]} choice */
export const isSettled = ([, [when]]) => when !== UNSETTLED;

/** @param {Choices} choices @param {boolean} isSure @returns {Choices} */
export function welcomed(choices, isSure) {
  const when = isSure ? 0 : UNSETTLED;
  return { grade: [when, WELCOME.grade], guided: [when, WELCOME.guided], ...choices };
}

/** Once the server has been heard. @param {Choices} choices @param {boolean} isNew */
export function settled(choices, isNew) {
  const values = /** @type {Record<string, unknown>} */ (isNew ? WELCOME : DEFAULTS);
  const dated = Object.entries(choices).map((choice) =>
    isSettled(choice) ? choice : [choice[0], [0, values[choice[0]]]],
  );
  return /** @type {Choices} */ (Object.fromEntries(dated));
}
