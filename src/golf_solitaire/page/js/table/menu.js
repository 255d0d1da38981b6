// The few screens that a narrow bar has no room for, in a list that drops from its button.

import { byId } from "../ui/dom.js";

export function listenToMenu() {
  const [button, items] = [byId("menu"), byId("menu-items")];
  const isOpen = () => button.ariaExpanded === "true";
  /** Its button takes the focus, so that a sheet can give it back. */
  const close = () => {
    if (!isOpen()) return;
    button.ariaExpanded = "false";
    button.focus();
  };
  button.onclick = () => {
    button.ariaExpanded = String(!isOpen());
  };
  items.addEventListener("click", close, { capture: true });
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && !target.closest("#more")) button.ariaExpanded = "false";
  });
}
