// How to play, in a minute. The full rules are a page of their own.

/** @import {App} from "../../app/app.js" */
import { fact } from "../../device/host.js";
import { face } from "../../ui/cards/face.js";
import { button, h } from "../../ui/dom.js";
import { rich } from "../../ui/language.js";
import { actions, aside } from "../../ui/parts.js";

const SHORTCUTS = ["play", "draw", "hint", "undo", "redo", "column", "table", "move", "list"];

/** @param {App} app */
export function openHelp(app) {
  const { t } = app;
  const { rules, scoring } = app.game ?? app.settings;
  const legal = fact("legal");
  const article = t.language === "en" ? "rules.html" : `rules-${t.language}.html`;
  const example = h(
    "div",
    { class: "example", role: "img", "aria-label": t("help.example") },
    ["7C", "8H", "9S", "8D", "7S", "6H"].map(face),
  );
  app.sheets.open(
    "table.help",
    "",
    example,
    h(
      "ol",
      { class: "steps" },
      ["clear", "fit", rules, "draw", scoring].map((step) =>
        h("li", {}, rich(t(`help.steps.${step}`))),
      ),
    ),
    actions(
      h("a", { class: "button", href: article }, t("help.rules")),
      button(t, "shortcuts.title", () => openShortcuts(app), "keyboard"),
    ),
    aside(fact("privacy") ?? t("help.free")),
    legal && h("p", { class: "aside" }, h("a", { href: legal, target: "_blank" }, t("help.legal"))),
  );
}

/** @param {App} app */
export function openShortcuts(app) {
  const { t } = app;
  const items = SHORTCUTS.map((name) =>
    h(
      "div",
      {},
      h("dt", {}, h("kbd", {}, t(`shortcuts.keys.${name}`))),
      h("dd", {}, t(`shortcuts.effects.${name}`)),
    ),
  );
  app.sheets.open(
    "shortcuts.title",
    "",
    h("dl", { class: "shortcuts" }, items),
    !app.settings.shortcuts && aside(t("shortcuts.off")),
  );
}
