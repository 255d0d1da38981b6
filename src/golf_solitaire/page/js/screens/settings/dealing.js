// The settings that decide what is dealt. They can also be changed wherever a game is started.

/** @import {App} from "../../app/app.js" */
/** @import {Settings} from "../../facts.js" */
/** @import {Child} from "../../ui/dom.js" */
import { levelFor } from "../../club/commands.js";
import { CHOICES, LEVELS } from "../../facts.js";
import { h } from "../../ui/dom.js";
import { picker } from "../../ui/parts.js";

const SHAPE_THE_DEAL = ["rules", "decks", "scoring", "grade"];

/** The levels on offer, and the chosen one. @param {Settings} settings @returns {[string[], string]} */
export const levelsFor = (settings) => [
  [...(settings.decks === 1 ? LEVELS : ["easy"]), "any", "shuffle"],
  settings.winnable_only ? (levelFor({}, settings) ?? "any") : "shuffle",
];

/** The level is one choice for the player, and two settings. @param {App} app @param {keyof Settings} name @param {unknown} value */
export function store(app, name, value) {
  if (name === "grade") app.changeSettings({ winnable_only: value !== "shuffle" });
  app.changeSettings({ [name]: value === "shuffle" ? "any" : value });
}

/** Store a setting, and apply it to the deal on the table if that has no move yet. @type {typeof store} */
export async function change(app, name, value) {
  store(app, name, value);
  if (!SHAPE_THE_DEAL.includes(name)) return;
  const applied = await app.seating.followSetting(name);
  const later = app.game?.round ? "settings.savedInRound" : "settings.saved";
  app.messages.notify(app.t(applied ? "settings.applied" : later));
}

/**
 * Radio buttons for a setting.
 * @param {App} app @param {keyof Settings} name @param {string} look @param {(string | number)[]} values
 * @param {(value: string | number) => Child} label
 * @param {typeof store} [choose] @param {unknown} [chosen]
 */
export function choice(
  app,
  name,
  look,
  values,
  label,
  choose = change,
  chosen = app.settings[name],
) {
  const radios = values.map((value) => {
    const checked = chosen === value;
    const onchange = () => choose(app, name, value);
    return h(
      "label",
      {},
      h("input", { type: "radio", id: `${name}-${value}`, name, value, checked, onchange }),
      label(value),
    );
  });
  const legend = h("legend", {}, app.t(`settings.${name}.label`));
  return h("fieldset", { class: `choice ${look}` }, legend, h("div", {}, radios));
}

/** The level, the rules and the decks, in little room. @param {App} app @param {typeof store} choose */
export function dealPickers(app, choose) {
  const { t } = app;
  const [levels, chosen] = levelsFor(app.settings);
  /** @type {[string, string][]} */
  const options = levels.map((level) => [level, t(`settings.grade.${level}`)]);
  const pick = (/** @type {string} */ level) => choose(app, "grade", level);
  /** @param {"rules" | "decks"} name */
  const radios = (name) =>
    choice(app, name, "in-a-row", CHOICES[name], (one) => t(`terms.${name}.${one}`), choose);
  const level = picker("pick-grade", t("settings.grade.label"), options, chosen, pick);
  return h("div", { class: "pickers" }, level, radios("rules"), radios("decks"));
}
