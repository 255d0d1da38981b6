// Pieces that several screens use.

/** @import {Rules} from "../facts.js" */
/** @import {Attributes, Child, Leaf} from "./dom.js" */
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

/** @param {string} look @param {string} caption for a screen reader @param {Leaf[]} headings @param {Child[]} bodies */
export function dataTable(look, caption, headings, ...bodies) {
  const cells = headings.map((text) => h("th", { scope: "col" }, text));
  const head = h("thead", {}, h("tr", {}, cells));
  return h("table", { class: look }, h("caption", { class: "unseen" }, caption), head, ...bodies);
}

/** @param {Leaf[]} cells of which the first is the row's heading @param {string} [look] */
export function tableRow([heading, ...cells], look) {
  const data = cells.map((cell) => h("td", {}, cell));
  return h("tr", { class: look }, h("th", { scope: "row" }, heading), data);
}

/** A row of buttons. @param {Child[]} buttons */
export const actions = (...buttons) => h("div", { class: "actions" }, ...buttons);

/** @param {string} text */
export const lead = (text) => h("p", { class: "lead" }, text);

/** @param {string} text */
export const aside = (text) => h("p", { class: "aside" }, text);

/**
 * @template {string} Value
 * @param {string} id @param {string} label @param {[Value, string][]} options values and names
 * @param {Value} chosen @param {(value: Value) => void} choose
 */
export function picker(id, label, options, chosen, choose) {
  const select = h(
    "select",
    { id, onchange: () => choose(/** @type {Value} */ (select.value)) },
    options.map(([value, name]) => h("option", { value, selected: value === chosen }, name)),
  );
  return h("div", { class: "picker" }, h("label", { for: id }, label), select);
}

/** @param {T} t @param {string} id @param {Rules} chosen @param {(rules: Rules) => void} choose */
export function rulesPicker(t, id, chosen, choose, offered = RULES) {
  /** @type {[Rules, string][]} */
  const options = offered.map((name) => [name, t(`terms.rules.${name}`)]);
  return picker(id, t("settings.rules.label"), options, chosen, choose);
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

/** Fields, and the button that submits them. @param {string} look @param {string} verb @param {() => unknown} submit @param {HTMLElement[]} fields */
export function form(look, verb, submit, ...fields) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  const go = h("button", { type: "submit", class: "button primary" }, verb);
  return h("form", { class: look, onsubmit }, ...fields, go);
}

/**
 * A text field with its button.
 * @param {string} label @param {Attributes} attributes @param {string} verb
 * @param {(text: string) => unknown} submit
 */
export function entry(label, attributes, verb, submit) {
  const input = h("input", { type: "text", autocomplete: "off", required: true, ...attributes });
  return form("entry", verb, () => submit(input.value), h("label", {}, label, input));
}
