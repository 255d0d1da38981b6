// A newcomer's first hole is dealt already, so that it need not wait for the engine to arrive.

/** @import {Chance} from "./dealer.js" */
/** @import {Game} from "./game.js" */
/** @import {Settings} from "../../facts.js" */
import { termsOf } from "../settings.js";

/** Easy classic deals that open with a choice: number, best score and cards. @type {[string, number, string][]} */
// biome-ignore format: a table
export const OPENERS = [
  ["6015274", -2, "TS 9D 2S JS 3H KD TD TH 6C QD JC QH 6D 4D 6S 7H KC AH 3D 6H QS 5C 2C 4C QC 4H 5S AC 2D 9H 8C 7C 7S 8S KS 7D JH 3S 5D 4S 5H 3C TC AD 9C 2H 8H JD 8D AS 9S KH"],
  ["487148", -3, "7H 3D 5S QC AH 4S 2D 3C 9H 6C 9D 4H 9S TC 6S 4C TS JC 4D 7D KC 8C 2H 7C QH JD 2S 3H TD 6H 6D QS 8S TH 5D 5C KD AS 9C KH AD 7S 3S 8D 5H QD JS 2C JH 8H AC KS"],
  ["7811983", -1, "2D 3D 7S TS QD 5H TH 3S 4S 4D KD JS 2H 9S KH QS 8H 9D 4H JC 6C TD 4C 8D 3H QC AH 5C 5D 6D JH 9C 7D 8S 2S 8C JD KS 5S AS AC 7C 7H 6H KC 3C AD QH 6S TC 2C 9H"],
  ["2631655", -6, "5H 4S 9C 4H 3S 2H 8H JC TH AC 9D 6D 7D TD 6C 5C TS 9H 4C JD 5S 7S 2S 7H 4D 2C TC AH KH QC 6S AD 8D KS 9S QH 3H 5D 3C 8C JS 6H 8S QS AS 3D KD QD 2D 7C KC JH"],
  ["1899453", -1, "JC 8D 9S KS 6C 5C 2D 8H 7D AS 2H TD 5D 7H 4C 4S QH 6H JS 5H 8C 4H KD 6D KC 7C JD 9H 8S TS 6S TC 2S 9C 3D JH QS AD 4D TH KH QD AC 3S 3H 3C 5S 2C 9D 7S AH QC"],
  ["6237795", -4, "3S 7C 9H 6S QC 5S 4D 4C 2H 8S 8C AS 9S 5D 2S KH 5C AH TC AC 6C JC 2C 4S KC AD QD 6H TH 9D QS 7D TD JD KS 8H 7H JH 4H 3H 3D 2D 8D QH KD 3C 6D 9C 5H 7S JS TS"],
  ["6388059", -4, "QD 4D 6D JS 4S KH 5D 3H 7H TS AD TC JD 4C 7D 8S TH 4H 5C 9S 3D 3C 6S 8C 2D KC AH QC KD JC 5S AS 6C 7C QH 6H 2H 9C TD JH QS 8H AC 2C KS 2S 9D 5H 9H 3S 8D 7S"],
  ["9629213", 0, "4H QD JH 5D TH JS 4D 9H 6S 7D 3H TS 7C 8D 2S AD AC AH 8S 3C 5C 9C 4S 6C 3S 6D TD JC KC 8H QH 5H 8C KS JD 9D 7S KD 6H 2H QC 5S TC QS KH 3D AS 2C 9S 2D 7H 4C"],
  ["4183171", -3, "3H 7S 4C 7D 5S TC JS QS JD 7C AD KS 9C 6S 2C KH JC 2S QH 6D 9H 5C TS 3S 7H 9S 8D 8C 5D 3D AH 6C 4D 4S 4H 5H QC 3C AS KC KD 2H 6H 9D JH AC QD TD 8H 2D 8S TH"],
  ["6847647", -2, "QS KD 7S 9S AS AH 5D 8D 9C 9H JS 2C 4S TS 7C 4H JC AC 5S TD 7D 2D 3D QD QH KH 6H 8H 9D JD JH 3S 4C 3H 4D QC 3C KS 8C 6C AD TH 5H 5C 2H 2S KC 6D TC 8S 6S 7H"],
  ["4689019", -5, "9C 9S 2D 8C KS 4D 9H QH TD 3D TS 3S 4C 5H QS JC 3H 8H KD KC JH 4H QD 5D 2S 2C AS 7D 2H JS 6C 5C 8D 6H AH 7S TC 4S 6S TH QC 3C 8S JD 6D AC 9D 7H 7C KH AD 5S"],
  ["6534092", -13, "8D AH 6C 7C KH 4S 4D 5H QC 2C 3H JD 6S TC QS 4H 2D TH JS 9D 9H QD 7H JC JH 2S AD 3S 5D AC 8C 4C 2H 3C 5C 6D 8H 8S 3D KD 7S AS KS TS 9S 7D 6H QH 9C KC 5S TD"],
];

/** Null unless the settings ask for such a deal. @param {Settings} settings @param {number} now @param {Chance} chance @returns {Game | null} */
export function opener(settings, now, chance) {
  const { rules, decks, grade, winnable_only } = settings;
  if (rules !== "classic" || decks !== 1 || grade !== "easy" || !winnable_only) return null;
  const [deal, best, cards] = OPENERS[Number(chance.deal()) % OPENERS.length];
  const dealt = { deal, cards, best, grade, ...termsOf(settings) };
  return { id: chance.id(), kind: "casual", ...dealt, started_at: now, log: "" };
}
