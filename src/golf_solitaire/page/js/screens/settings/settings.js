// The settings screen.

/** @import {App} from "../../app/app.js" */
/** @import {Settings} from "../../facts.js" */
/** @import {T} from "../../ui/language.js" */
import { CHOICES, LANGUAGES } from "../../facts.js";
import { h, repaint } from "../../ui/dom.js";
import { BACKS, FELTS } from "../../ui/looks.js";
import { picker, section } from "../../ui/parts.js";
import { dataSection } from "./data.js";
import { change, choice, levelsFor } from "./dealing.js";
import { recoverySection } from "./recovery.js";

/** @param {App} app */
export function openSettings(app) {
  const sheet = app.sheets.open("table.settings", "");
  const [data, recovery] = [dataSection(app), recoverySection(app)];
  // It outlasts each painting, and so stays open.
  const more = h("details", { class: "more" });
  const paint = () => {
    const title = h("summary", { id: "more-settings" }, app.t("settings.more"));
    repaint(more, title, gameSection(app), tableSection(app));
    sheet.paint(...favourites(app), more, data(), recovery());
  };
  app.on("settings", paint, sheet.closed);
  app.on("language", paint, sheet.closed);
  paint();
  void app.sync.now().then(() => [data(), recovery()]);
}

/** The few that most players want. @param {App} app */
function favourites(app) {
  const { t } = app;
  return [
    gradeChoice(app),
    toggle(app, "highlight_playable"),
    toggle(app, "sounds"),
    choice(app, "theme", "in-a-row", CHOICES.theme, (theme) => words(t, `settings.theme.${theme}`)),
    swatches(app, "felt", FELTS),
    languagePicker(app),
  ];
}

/** @param {App} app */
function languagePicker(app) {
  const { t } = app;
  /** @type {[string, string][]} */
  const options = [["auto", t("settings.autoLanguage")], ...Object.entries(LANGUAGES)];
  return picker("language", t("settings.language"), options, app.settings.language, (chosen) =>
    change(app, "language", chosen),
  );
}

/** @param {App} app */
function gameSection(app) {
  const { t } = app;
  return section(
    t("settings.game"),
    choice(app, "rules", "", CHOICES.rules, (rules) =>
      words(t, `terms.rules.${rules}`, `settings.rules.${rules}`),
    ),
    choice(app, "decks", "in-a-row", CHOICES.decks, (decks) => words(t, `terms.decks.${decks}`)),
    choice(app, "scoring", "", CHOICES.scoring, (scoring) =>
      words(t, `terms.scoring.${scoring}`, `settings.scoring.${scoring}`),
    ),
    choice(app, "adviser", "", CHOICES.adviser, (adviser) =>
      words(t, `settings.adviser.${adviser}`, `settings.adviser.${adviser}Note`),
    ),
  );
}

/** @param {App} app */
function gradeChoice(app) {
  const [values, chosen] = levelsFor(app.settings);
  /** @param {string | number} value */
  const label = (value) => words(app.t, `settings.grade.${value}`, `settings.grade.${value}Note`);
  return choice(app, "grade", "", values, label, change, chosen);
}

/** @param {App} app @param {"felt" | "back"} name @param {string[]} values */
function swatches(app, name, values) {
  return choice(app, name, "swatches", values, (value) => [
    h("i", { [`data-${name}`]: value }),
    words(app.t, `settings.${name}.${value}`),
  ]);
}

/** @param {App} app */
function tableSection(app) {
  return section(
    app.t("settings.table"),
    swatches(app, "back", BACKS),
    toggle(app, "four_colours"),
    toggle(app, "calm", "settings.calmNote"),
    toggle(app, "count_ranks"),
    toggle(app, "left_handed", "settings.leftHandedNote"),
    h("div", { class: "keyboard" }, toggle(app, "shortcuts")),
  );
}

/** @param {App} app @param {keyof Settings} name @param {string} [note] its key */
function toggle(app, name, note) {
  const onchange = () => change(app, name, input.checked);
  const input = h("input", {
    type: "checkbox",
    id: `toggle-${name}`,
    name,
    checked: app.settings[name] === true,
    onchange,
  });
  return h("label", { class: "toggle" }, words(app.t, `settings.toggles.${name}`, note), input);
}

/** Both are keys. @param {T} t @param {string} label @param {string} [note] */
const words = (t, label, note) => h("span", {}, t(label), note && [" ", h("small", {}, t(note))]);
