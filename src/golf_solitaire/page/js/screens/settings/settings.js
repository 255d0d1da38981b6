// The settings screen.

import { levelFor } from "../../club/commands.js";
import { LEVELS } from "../../club/settings.js";
import { changeSettings, settings } from "../../device/device.js";
/** @import {Settings} from "../../club/settings.js" */
import * as session from "../../device/session.js";
import { RULES } from "../../game/rules.js";
import { followSetting } from "../../navigation.js";
import { h } from "../../ui/dom.js";
import { LANGUAGES, t, watchLanguage } from "../../ui/language.js";
import { BACKS, FELTS } from "../../ui/looks.js";
import { notify } from "../../ui/messages.js";
import { picker, section } from "../parts.js";
import { openSheet } from "../sheet.js";
import { dataSection } from "./data.js";

const SHAPE_THE_DEAL = ["rules", "decks", "scoring", "grade"];

let paint = () => {};
watchLanguage(() => paint());

export function openSettings() {
  const sheet = openSheet("table.settings", "");
  paint = () =>
    sheet.paint(
      languagePicker(),
      gameSection(),
      looksSection(),
      tableSection(),
      dataSection(paint),
    );
  paint();
}

function languagePicker() {
  /** @type {[string, string][]} */
  const options = [["auto", t("settings.autoLanguage")], ...Object.entries(LANGUAGES)];
  return picker("language", t("settings.language"), options, settings.language, (chosen) =>
    change("language", chosen),
  );
}

function gameSection() {
  return section(
    t("settings.game"),
    choice("rules", "", RULES, (rules) => words(`terms.rules.${rules}`, `settings.rules.${rules}`)),
    gradeChoice(),
    choice("decks", "in-a-row", [1, 2], (decks) => words(`terms.decks.${decks}`)),
    choice("scoring", "", ["golf", "cards", "points"], (scoring) =>
      words(`terms.scoring.${scoring}`, `settings.scoring.${scoring}`),
    ),
    choice("adviser", "", ["solver", "caddie"], (adviser) =>
      words(`settings.adviser.${adviser}`, `settings.adviser.${adviser}Note`),
    ),
  );
}

/** One choice for the player, which is two settings. */
function gradeChoice() {
  const values = [...(settings.decks === 1 ? LEVELS : ["easy"]), "any", "shuffle"];
  const chosen = settings.winnable_only ? (levelFor({}, settings) ?? "any") : "shuffle";
  /** @param {string | number} value */
  const choose = (value) => {
    changeSettings({ winnable_only: value !== "shuffle" });
    return change("grade", value === "shuffle" ? "any" : value);
  };
  /** @param {string | number} value */
  const label = (value) => words(`settings.grade.${value}`, `settings.grade.${value}Note`);
  return choice("grade", "", values, label, chosen, choose);
}

function looksSection() {
  /** @param {"felt" | "back"} name @param {string[]} values */
  const swatches = (name, values) =>
    choice(name, "swatches", values, (value) => [
      h("i", { [`data-${name}`]: value }),
      words(`settings.${name}.${value}`),
    ]);
  return section(
    t("settings.looks"),
    choice("theme", "in-a-row", ["system", "light", "dark"], (theme) =>
      words(`settings.theme.${theme}`),
    ),
    swatches("felt", FELTS),
    swatches("back", BACKS),
    toggle("four_colours"),
  );
}

function tableSection() {
  return section(
    t("settings.table"),
    toggle("calm", "settings.calmNote"),
    toggle("highlight_playable"),
    toggle("count_ranks"),
    toggle("left_handed", "settings.leftHandedNote"),
    toggle("sounds"),
    toggle("shortcuts"),
  );
}

/**
 * @param {keyof Settings} name @param {string} look @param {(string | number)[]} values
 * @param {(value: string | number) => import("../../ui/dom.js").Child} label
 * @param {unknown} [chosen] @param {(value: string | number) => unknown} [choose]
 */
function choice(
  name,
  look,
  values,
  label,
  chosen = settings[name],
  choose = (value) => change(name, value),
) {
  const radios = values.map((value) => {
    const checked = chosen === value;
    const onchange = () => choose(value);
    return h(
      "label",
      {},
      h("input", { type: "radio", id: `${name}-${value}`, name, value, checked, onchange }),
      label(value),
    );
  });
  const legend = h("legend", {}, t(`settings.${name}.label`));
  return h("fieldset", { class: `choice ${look}` }, legend, h("div", {}, radios));
}

/** @param {keyof Settings} name @param {string} [note] its key */
function toggle(name, note) {
  const onchange = () => change(name, input.checked);
  const input = h("input", { type: "checkbox", name, checked: settings[name] === true, onchange });
  return h("label", { class: "toggle" }, words(`settings.toggles.${name}`, note), input);
}

/** Both are keys. @param {string} label @param {string} [note] */
const words = (label, note) => h("span", {}, t(label), note && [" ", h("small", {}, t(note))]);

/** @param {keyof Settings} name @param {unknown} value */
async function change(name, value) {
  changeSettings({ [name]: value });
  if (name === "decks") paint(); // they decide which grades there are
  if (!SHAPE_THE_DEAL.includes(name)) return;
  const applied = await followSetting(name);
  const later = session.current()?.round ? "settings.savedInRound" : "settings.saved";
  notify(t(applied ? "settings.applied" : later));
}
