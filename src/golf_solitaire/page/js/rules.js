// Starts the page of rules, whose words are a catalogue of their own.

import { useLanguage } from "./ui/language.js";

// Not every host serves the folder itself, but this one does if the player came from there.
if (document.referrer === new URL(".", location.href).href)
  document.getElementById("back")?.setAttribute("href", "./");

await useLanguage("words/rules");
// The browser looked for the linked section before the page had any text.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
