// When the control that has the focus goes away, a browser drops the focus to the top of the page.

/** Catch it, in the top sheet or else at `home`. @param {() => HTMLElement} home */
export function keepFocus(home) {
  /** @type {Element | null} */
  let held = null;
  addEventListener("focusin", () => {
    held = document.activeElement;
  });
  new MutationObserver(() => {
    if (!held || (held.isConnected && !held.closest("[hidden], [inert]"))) return;
    const sheets = document.querySelectorAll("dialog[open] .sheet-body");
    const next = /** @type {HTMLElement | undefined} */ ([...sheets].at(-1)) ?? home();
    next.focus({ preventScroll: true });
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "inert"],
  });
}
