// The coach's reasons, in words.

/** @import {Reason} from "../club/coach/reasons.js" */
/** @import {T} from "./language.js" */
import { rankSign } from "./names.js";

/** A whole sentence. @param {T} t @param {Reason} reason */
export function sayReason(t, reason) {
  if (reason.kind !== "run") return t(`why.${reason.kind}`, reason);
  const { cards } = reason;
  return t("why.run", { count: cards.length, cards: cards.map(rankSign).join(" → ") });
}
