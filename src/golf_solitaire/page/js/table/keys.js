// Keyboard shortcuts, on any layout. The catalogue's "shortcuts" lists them for the player.

/** @import {App} from "../app/app.js" */
import { latinLetter } from "../ui/keyboard.js";

/**
 * @param {App} app @param {{
 *   act: (action: string) => void, readColumn: (column: number) => void, readTable: () => void,
 * }} commands
 */
export function listenToKeys(app, { act, readColumn, readTable }) {
  // A click leaves the focus on its button, and Space must still draw. Once the player steers
  // the focus by keyboard, Space presses the button that it is on.
  /** @type {Set<Element | null>} */
  const clicked = new Set();
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element) clicked.add(target.closest("main button"));
  });

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function commandFor(event) {
    const { key, code, shiftKey, ctrlKey, metaKey, altKey } = event;
    const letter = latinLetter(event);
    if (altKey || event.getModifierState("AltGraph")) return;
    if (ctrlKey || metaKey) {
      if (letter === "z") return () => act(shiftKey ? "redo" : "undo");
      return letter === "y" && ctrlKey ? () => act("redo") : undefined;
    }
    if (key === " ") {
      const focused = document.activeElement;
      return focused?.matches("button") && !clicked.has(focused) ? undefined : () => act("d");
    }
    // The number row goes by place: French needs Shift for its digits, and Russian has ? on the 7.
    const digit = /^Digit([1-9])$/.exec(code)?.[1];
    if (digit) return shiftKey ? () => readColumn(Number(digit)) : () => act(digit);
    if (/^[1-9]$/.test(key)) return () => act(key);
    if (letter === "k" || key === "?") return () => app.open.shortcuts();
    if (letter === "h") return () => act("hint");
    return letter === "w" ? readTable : undefined;
  }

  addEventListener("keydown", (event) => {
    // A phone's own keyboard types only into fields.
    if (!(event.target instanceof HTMLInputElement)) document.body.classList.add("has-keys");
    if (event.key === "Tab" || event.key.startsWith("Arrow")) clicked.clear();
    // Every field that takes typing is in a dialog.
    if (!app.settings.shortcuts || document.querySelector("dialog[open]")) return;
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    // Holding a key down may wind back through the game, but must not empty the stock.
    if (!event.repeat || event.ctrlKey || event.metaKey) command();
  });
}
