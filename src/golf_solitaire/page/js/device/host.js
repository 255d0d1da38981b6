// What the page knows of its host, mostly from the meta tags that `golf site` and `golf serve` write.

/** @param {string} name */
export const fact = (name) =>
  document.querySelector(`meta[name="golf-${name}"]`)?.getAttribute("content");

/** @returns {"none" | "local" | "hosted"} */
export const serverKind = () => /** @type {any} */ (fact("server"));

/** The page's address as it was opened, since some hosts serve only `index.html`, and no folder. */
export const homeAddress = () => location.origin + location.pathname;

/** Where shared links lead, which may be the publisher's page that frames the game. */
export const shareAddress = () => fact("share") ?? homeAddress();

/** The storage name of a site that was given none. It differs for each folder of a host. */
export const folderStorageName = () => `golf ${new URL(".", location.href).pathname}`;

/** What the site's database, channel and stored keys are called. */
export const storageName = () =>
  fact("storage") ? `golf ${fact("storage")}` : folderStorageName();

/**
 * The kind of browser, which decides how long the page's storage lasts. Every browser on iOS is
 * Safari underneath, and an app that is installed from it has separate storage.
 * @returns {"frame" | "safari" | "safariApp" | "browser"}
 */
export function browserKind() {
  // `frameElement` is null if the framing page is of another origin.
  if (top !== self && !frameElement) return "frame";
  if (!navigator.vendor.startsWith("Apple")) return "browser";
  const isInstalled =
    Object(navigator).standalone || matchMedia("(display-mode: standalone)").matches;
  return isInstalled ? "safariApp" : "safari";
}
