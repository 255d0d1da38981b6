// The settings that decide what is dealt. They can also be changed wherever a game is started.

/** @import {App} from "../../app/app.js" */
/** @import {Settings} from "../../facts.js" */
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

/** Pickers for the level, the rules and the decks. @param {App} app @param {typeof store} choose */
export function dealPickers(app, choose) {
  const { t, settings } = app;
  /** @param {keyof Settings} name @param {string} group @param {(string | number)[]} values @param {unknown} chosen */
  const pick = (name, group, values, chosen = settings[name]) =>
    picker(
      `pick-${name}`,
      t(`settings.${name}.label`),
      values.map((value) => [String(value), t(`${group}.${value}`)]),
      String(chosen),
      (value) => choose(app, name, Number(value) || value),
    );
  return h(
    "div",
    { class: "pickers" },
    pick("grade", "settings.grade", ...levelsFor(settings)),
    pick("rules", "terms.rules", CHOICES.rules),
    pick("decks", "terms.decks", CHOICES.decks),
  );
}
