// Builds elements. Strings always become text, never markup.

/** @import {T} from "./language.js" */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>}
 *   Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#${name}-icon` }),
  );
}

/** @param {T} t @param {string} key of its label @param {() => unknown} onclick @param {string} [look] */
export function button(t, key, onclick, look = "") {
  const attributes = { type: "button", class: `button ${look}`, "data-name": key };
  return h("button", { ...attributes, onclick: () => onclick() }, t(key));
}

/** @param {T} t @param {string} name @param {string} key of its label @param {() => unknown} onclick */
export function iconButton(t, name, key, onclick) {
  const attributes = { type: "button", class: "icon-button", "data-name": key, title: t(key) };
  const label = { "aria-label": t(key), "data-t-aria-label": key, "data-t-title": key };
  return h("button", { ...attributes, ...label, onclick: () => onclick() }, icon(name));
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Replace an element's content. Focus inside it moves to the control of the same name.
 * @param {HTMLElement} element @param {Child[]} children
 */
export function repaint(element, ...children) {
  const active = document.activeElement;
  const hadFocus = active && active !== element && element.contains(active);
  element.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button, [id]")]);
  const twin = controls.find((control) => nameOf(control) === nameOf(active));
  if (!twin) element.tabIndex = -1;
  (twin ?? element).focus({ preventScroll: true });
}

/** Dims a button without disabling it, which would drop the keyboard's focus. */
export function setAvailable(/** @type {Element} */ control, /** @type {boolean} */ available) {
  control.setAttribute("aria-disabled", String(!available));
}

/** What tells a control from the others, even after it is drawn again. @param {Element} control */
export const nameOf = (control) => control.id || control.getAttribute("data-name") || control;

/** @param {Child[]} children */
function nodes(children) {
  const present = children.flat().filter((child) => child || child === 0);
  return present.map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** Writing the same text again would have it laid out again. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
