// What the page knows of its host. Whoever wrote the page's files left the facts in its head.

/** @param {string} name */
const fact = (name) => document.querySelector(`meta[name="golf-${name}"]`)?.getAttribute("content");

/** @returns {"none" | "local" | "hosted"} */
export const serverKind = () => /** @type {any} */ (fact("server"));

/** The address of the publisher's legal notice, if there is one. */
export const legalAddress = () => fact("legal");

/** The page's address as it was opened, since some hosts serve only `index.html`, and no folder. */
export const homeAddress = () => location.origin + location.pathname;

/** Tells this site from others in other folders of its host. */
export const folderStorageName = () => `golf ${new URL(".", location.href).pathname}`;

/** What the site's database, channel and stored keys are called. */
export const storageName = () =>
  fact("storage") ? `golf ${fact("storage")}` : folderStorageName();

/**
 * Where the page runs, as far as that decides how long its storage lasts. Every browser on iOS is
 * Safari underneath, and an app that is installed from it has storage of its own.
 * @returns {"frame" | "safari" | "safariApp" | "browser"}
 */
export function dwelling() {
  // The window around it has no element to show where it is another origin's.
  if (top !== self && !frameElement) return "frame";
  if (!navigator.vendor.startsWith("Apple")) return "browser";
  const isInstalled =
    Object(navigator).standalone || matchMedia("(display-mode: standalone)").matches;
  return isInstalled ? "safariApp" : "safari";
}
