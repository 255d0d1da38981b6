// Pieces that several screens use.

/** @import {Rules} from "../facts.js" */
/** @import {Attributes, Child} from "./dom.js" */
/** @import {T} from "./language.js" */
import { RULES } from "../facts.js";
import { h } from "./dom.js";

/** @param {[string, string | number][]} pairs names and values */
export function figures(pairs) {
  const items = pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", { class: "figures" }, items);
}

/** @param {string} title @param {Child[]} children */
export function section(title, ...children) {
  return h("section", {}, h("h3", {}, title), ...children);
}

/** A list's row: two lines of text, then whatever goes at its end. */
export function row(
  /** @type {Child} */ title,
  /** @type {Child} */ detail,
  /** @type {Child[]} */ ...end
) {
  return h(
    "li",
    {},
    h("div", { class: "row-text" }, h("b", {}, title), " ", h("small", {}, detail)),
    ...end,
  );
}

/** @param {Child[]} items */
export const rows = (...items) => h("ul", { class: "rows" }, ...items);

/** @param {string} text */
export const aside = (text) => h("p", { class: "aside" }, text);

/**
 * @param {string} id @param {string} label @param {[string, string][]} options values and names
 * @param {string} chosen @param {(value: string) => void} choose
 */
export function picker(id, label, options, chosen, choose) {
  const select = h(
    "select",
    { id, onchange: () => choose(select.value) },
    options.map(([value, name]) => h("option", { value, selected: value === chosen }, name)),
  );
  return h("div", { class: "picker" }, h("label", { for: id }, label), select);
}

/** @param {T} t @param {string} id @param {Rules} chosen @param {(rules: Rules) => void} choose */
export function rulesPicker(t, id, chosen, choose) {
  /** @type {[Rules, string][]} */
  const options = RULES.map((name) => [name, t(`terms.rules.${name}`)]);
  const label = t("settings.rules.label");
  return picker(id, label, options, chosen, (name) => choose(/** @type {Rules} */ (name)));
}

/** A text field under its label. @param {string} label @param {Attributes} attributes */
export function field(label, attributes) {
  const input = h("input", { type: "text", autocomplete: "off", dir: "auto", ...attributes });
  return { input, element: h("label", { class: "field" }, label, input) };
}

/** A second tap does nothing while the first waits for the server. @param {() => Promise<void>} work */
export function oneAtATime(work) {
  return async () => {
    const { classList } = document.body;
    if (classList.contains("busy")) return;
    classList.add("busy");
    await work().finally(() => classList.remove("busy"));
  };
}

/**
 * A text field with its button.
 * @param {string} label @param {Attributes} attributes @param {string} verb
 * @param {(text: string) => unknown} submit
 */
export function entry(label, attributes, verb, submit) {
  const input = h("input", { type: "text", autocomplete: "off", required: true, ...attributes });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(input.value);
  };
  const go = h("button", { type: "submit", class: "button primary" }, verb);
  return h("form", { class: "entry", onsubmit }, h("label", {}, label, input), go);
}
