// How to play, in a minute. The full rules are a page of their own.

import { settings } from "../../device/device.js";
import { legalAddress } from "../../device/host.js";
import * as session from "../../device/session.js";
import { face } from "../../table/face.js";
import { button, h } from "../../ui/dom.js";
import { rich, sentences, t } from "../../ui/language.js";
import { aside } from "../parts.js";
import { openSheet } from "../sheet.js";

const LEGAL = legalAddress();
const STEPS = ["clear", "fit", "draw", "kings"];
const SHORTCUTS = ["play", "draw", "hint", "undo", "redo", "column", "table", "move", "list"];

export function openHelp() {
  const { scoring } = session.current() ?? settings;
  const example = h(
    "div",
    { class: "example", role: "img", "aria-label": t("help.example") },
    ["7C", "8H", "9S", "8D", "7S", "6H"].map(face),
  );
  openSheet(
    "table.help",
    "",
    example,
    h(
      "ol",
      { class: "steps" },
      [...STEPS, scoring].map((step) => h("li", {}, rich(`help.steps.${step}`))),
    ),
    h(
      "div",
      { class: "actions" },
      h("a", { class: "button", href: "rules.html" }, t("help.rules")),
      button("shortcuts.title", openShortcuts),
    ),
    aside(t("help.free")),
    LEGAL && h("p", { class: "aside" }, h("a", { href: LEGAL, target: "_blank" }, t("help.legal"))),
  );
}

export function openShortcuts() {
  const items = SHORTCUTS.map((name) =>
    h(
      "div",
      {},
      h("dt", {}, h("kbd", {}, t(`shortcuts.keys.${name}`))),
      h("dd", {}, t(`shortcuts.effects.${name}`)),
    ),
  );
  openSheet(
    "shortcuts.title",
    "",
    h("dl", { class: "shortcuts" }, items),
    aside(t("shortcuts.layouts")),
    aside(
      sentences(t("shortcuts.space"), t(settings.shortcuts ? "shortcuts.on" : "shortcuts.off")),
    ),
  );
}
