// Runs before the first paint, in syntax that old browsers can still read.

{
  const root = document.documentElement;
  // Safari 16.4, Chrome 110 and Firefox 121 are the first to have all of these.
  const isRecent =
    "toReversed" in Array.prototype &&
    "supports" in HTMLScriptElement &&
    HTMLScriptElement.supports("importmap") &&
    CSS.supports("selector(:has(a)) and (height: 1dvh)");
  if (!isRecent) root.classList.add("too-old");

  // An app installed from index.html starts there, since its host may serve no folder. An app is
  // known by where it starts, so the folder's manifest has to stay as it is.
  const manifest = document.querySelector("link[rel=manifest]");
  if (manifest && location.pathname.endsWith("/index.html"))
    manifest.setAttribute("href", "index.webmanifest");

  // The article's way back is index.html, since not every host serves a folder. This one does.
  if (document.referrer === new URL(".", location.href).href)
    window.onload = () => document.getElementById("back")?.setAttribute("href", "./");

  try {
    // As ui/looks.js left them, so that the page does not flash another theme or language.
    Object.assign(root.dataset, JSON.parse(localStorage.getItem("golf-looks") || "{}"));
  } catch (_blocked) {
    // They then arrive with the settings.
  }
}
