// A button often puts something else under the finger: a question, a sheet, the table.
// The second half of a double tap was not meant for that, and must not erase, resign or draw.
// Nor is a bounce of the finger or the mouse's switch a second tap, wherever it lands.

import { nameOf } from "./dom.js";

const DOUBLE_TAP_MS = 400;
// Deliberate tapping with one finger tops out at about seven a second.
const BOUNCE_MS = 120;
const SAME_PLACE_PX = { mouse: 4, finger: 24 };

export function guardAgainstDoubleTaps() {
  /** @type {{at: PointerEvent, name: unknown, sheet: Element | null, isQuick: boolean} | null} */
  let first = null;
  /** @type {PointerEvent | null} */
  let previous = null;
  let stray = false;

  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  /** @param {PointerEvent} at */
  const onPress = (at) => {
    if (!(at.target instanceof Element)) return;
    const button = at.target.closest("button");
    const [name, sheet] = [button && nameOf(button), at.target.closest("dialog")];
    const bounced = previous !== null && follows(previous, at, BOUNCE_MS);
    // Pressing the same button twice, as with Undo, is meant. So is the next card or key along.
    const missed =
      first !== null &&
      follows(first.at, at, DOUBLE_TAP_MS) &&
      ((name !== first.name && !first.isQuick) || sheet !== first.sheet);
    stray = bounced || missed;
    if (stray) return swallow(at);
    previous = at;
    first = button && { at, name, sheet, isQuick: Boolean(button.closest(".board, .pad")) };
  };

  addEventListener("pointerdown", onPress, true);
  addEventListener("click", (click) => stray && click.detail > 0 && swallow(click), true);
}

/** @param {PointerEvent} first @param {PointerEvent} second @param {number} milliseconds */
function follows(first, second, milliseconds) {
  const reach = SAME_PLACE_PX[second.pointerType === "mouse" ? "mouse" : "finger"];
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  return second.timeStamp - first.timeStamp < milliseconds && distance < reach;
}
