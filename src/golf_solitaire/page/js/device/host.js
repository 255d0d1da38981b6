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
