// Starts the page of rules, whose words are a catalogue of their own.

import { cataloguesIn, translatePage, translator } from "./ui/language.js";

// Not every host serves the folder itself, but this one does if the player came from there.
if (document.referrer === new URL(".", location.href).href)
  document.getElementById("back")?.setAttribute("href", "./");

const t = translator(cataloguesIn("words/rules"));
await t.load(navigator.languages, document.documentElement.dataset.language ?? "auto");
translatePage(t);
for (const cell of document.querySelectorAll(".measured td")) {
  const text = cell.textContent ?? "";
  const value = Number.parseFloat(text);
  cell.textContent = text.endsWith("%") ? t.percent(value / 100, 1) : t.number(value, 1);
}
// The browser looked for the linked section before the page had any text.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
