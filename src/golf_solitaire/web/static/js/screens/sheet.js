// Modal sheets. The browser's dialog holds the focus, closes on Escape and gives the focus back.

/** @import {Child} from "../core/dom.js" */
import { button, h, iconButton, repaint } from "../core/dom.js";

let sheets = 0;

/**
 * Open a sheet, in place of any with the same title.
 * @param {string} title @param {string} look @param {Child[]} children
 */
export function openSheet(title, look, ...children) {
  const open = [...document.querySelectorAll("dialog")];
  open.find((other) => other.querySelector("h2")?.textContent === title)?.close();

  const id = `sheet-${++sheets}`;
  const body = h(
    "div",
    { class: "sheet-body", tabindex: 0, role: "group", "aria-labelledby": id },
    ...children,
  );
  const heading = h("h2", { id, tabindex: -1, autofocus: true }, title);
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: `sheet ${look}`, "aria-labelledby": id },
    h(
      "header",
      {},
      heading,
      iconButton("close", "Close", () => dialog.close()),
    ),
    body,
    h("p", { class: "sheet-status", role: "status" }),
  );
  dialog.addEventListener("close", () => dialog.remove());
  // Only a press that began on the backdrop closes, and not a double tap's second half.
  let pressedBackdrop = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    pressedBackdrop = target === dialog;
  });
  dialog.addEventListener("click", ({ target, detail }) => {
    if (pressedBackdrop && target === dialog && detail < 2) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return {
    dialog,
    /** @param {Child[]} content */
    paint: (...content) => repaint(body, ...content),
  };
}

export function closeSheets() {
  for (const dialog of [...document.querySelectorAll("dialog")].reverse()) dialog.close();
}

/**
 * @param {string} title @param {string} text @param {string} yes @param {string} [no]
 * @returns {Promise<boolean>}
 */
export function confirm(title, text, yes, no = "Cancel") {
  return new Promise((answer) => {
    const cancel = button(no, () => dialog.close());
    const agree = button(yes, () => dialog.close("yes"), "primary");
    const { dialog } = ask(title, text, cancel, agree);
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"));
  });
}

/** @param {string} title @param {string} text */
export function tell(title, text) {
  const { dialog } = ask(
    title,
    text,
    button("OK", () => dialog.close(), "primary"),
  );
}

/** The first button, which is the harmless one, has the focus. */
function ask(
  /** @type {string} */ title,
  /** @type {string} */ text,
  /** @type {HTMLElement[]} */ ...buttons
) {
  const question = h("p", { id: `question-${sheets}` }, text);
  const sheet = openSheet(title, "question", question, h("div", { class: "actions" }, buttons));
  sheet.dialog.setAttribute("aria-describedby", question.id);
  buttons[0].focus();
  return sheet;
}
