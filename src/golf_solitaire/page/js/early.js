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

  // A page must not run on under another release's worker. This listens from the start, because
  // the page before this one may have asked for the change as it closed.
  let hadWorker = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    if (hadWorker) location.reload();
    hadWorker = true;
  });

  try {
    // As ui/looks.js left them, so that the page does not flash another theme or language.
    Object.assign(root.dataset, JSON.parse(localStorage.getItem("golf-looks") || "{}"));
  } catch (_blocked) {
    // They then arrive with the settings.
  }
}
