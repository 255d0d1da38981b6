// A button often puts something else under the finger: a question, a sheet, the table.
// The second half of a double tap was not meant for that, and must not erase, resign or draw.
// Nor is a bounce of the finger or the mouse's switch a second tap, wherever it lands.

import { nameOf } from "./dom.js";

const DOUBLE_TAP_MS = 400;
// Deliberate tapping with one finger tops out at about seven a second.
const BOUNCE_MS = 120;
const SAME_PLACE_PX = { mouse: 4, finger: 24 };

/** @typedef {{x: number, y: number, time: number, reach: number}} Tap */

/** @param {() => number} now */
export function guardAgainstDoubleTaps(now) {
  /** @type {{at: Tap, name: unknown, sheet: Element | null, isQuick: boolean} | null} */
  let first = null;
  /** @type {Tap | null} */
  let previous = null;
  let stray = false;

  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  /** @param {PointerEvent} event */
  const onPress = (event) => {
    const { target, x, y, timeStamp, pointerType } = event;
    if (!(target instanceof Element)) return;
    // A busy page handles taps late and close together, so the time they waited is taken off.
    const time = now() - (performance.now() - timeStamp);
    const at = { x, y, time, reach: SAME_PLACE_PX[pointerType === "mouse" ? "mouse" : "finger"] };
    const button = target.closest("button");
    const [name, sheet] = [button && nameOf(button), target.closest("dialog")];
    const bounced = previous !== null && follows(previous, at, BOUNCE_MS);
    // Pressing the same button twice, as with Undo, is meant. So is the next card or key along.
    const missed =
      first !== null &&
      follows(first.at, at, DOUBLE_TAP_MS) &&
      ((name !== first.name && !first.isQuick) || sheet !== first.sheet);
    stray = bounced || missed;
    if (stray) return swallow(event);
    previous = at;
    first = button && { at, name, sheet, isQuick: Boolean(button.closest(".board, .pad")) };
  };

  addEventListener("pointerdown", onPress, true);
  addEventListener("click", (click) => stray && click.detail > 0 && swallow(click), true);
}

/** @param {Tap} first @param {Tap} second @param {number} milliseconds */
function follows(first, second, milliseconds) {
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  return Math.abs(second.time - first.time) < milliseconds && distance < second.reach;
}
