// Serves the page from the device. A release is fetched whole and checked before any of it is used.

/**
 * `hashes` has every file. `words` names those that are kept only for a language in use, and
 * `unkept` those that only search engines and chats ask for.
 * @type {{version: string, hashes: Record<string, string>, words: Record<string, string[]>, unkept: string[]}}
 */
const RELEASE = { version: "", hashes: {}, words: {}, unkept: [] }; // Filled in by web/site/bundle.py.

const worker = /** @type {any} */ (self);
const HOME = worker.registration.scope;
const CACHE = `${HOME} ${RELEASE.version}`;
const PAGE = "index.html";
const FILES = Object.keys(RELEASE.hashes).filter((file) => !RELEASE.unkept.includes(file));
const ESSENTIALS = FILES.filter((file) => !languageOf(file));
// On a failing network, a request hangs.
const WORDS_PATIENCE_MS = 5000;

/** @type {Promise<void> | undefined} */
let installing;

worker.oninstall = (/** @type {any} */ event) => {
  installing = install();
  event.waitUntil(installing);
};
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());

worker.onmessage = (/** @type {any} */ event) => {
  const { language, takeOver } = event.data;
  event.waitUntil(takeOver ? takeOverIfAlone() : refill(language));
};

worker.onfetch = (/** @type {any} */ event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !address.startsWith(HOME)) return;
  const file = address.slice(HOME.length) || PAGE;
  if (!FILES.includes(file)) return;
  const language = languageOf(file);
  if (language) event.waitUntil(refill(language));
  event.respondWith((language ? serveWords : serve)(file, event.request));
};

/** @param {string} file */
function languageOf(file) {
  return Object.keys(RELEASE.words).find((language) => RELEASE.words[language].includes(file));
}

/** @param {string} file @param {Request} request */
async function serve(file, request) {
  try {
    return await keep(file);
  } catch {
    const response = await fetch(request);
    // The host has another release, so this one cannot be made whole again. Until that one is
    // installed, pages take everything from the host.
    if (response.ok) await caches.delete(CACHE);
    return response;
  }
}

/** The game needs its own release's catalogue, but any release's article will do. @param {string} file @param {Request} request */
async function serveWords(file, request) {
  try {
    return await keep(file, AbortSignal.timeout(WORDS_PATIENCE_MS));
  } catch {
    const mustMatch = file.endsWith(".json") && (await caches.match(PAGE, { cacheName: CACHE }));
    return mustMatch ? Response.error() : fetch(request);
  }
}

/** If this fails, the files that passed stay, and the next attempt fetches the rest. */
async function install() {
  const languages = Object.values(RELEASE.words);
  const inUse = await Promise.all(languages.map(([file]) => caches.match(file)));
  const files = [...ESSENTIALS, ...languages.filter((_, index) => inUse[index]).flat()];
  await Promise.all(files.map((file) => keep(file)));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(`${HOME} `) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Another tab may be in the middle of a game. */
async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = tabs.filter((/** @type {{url: string}} */ { url }) => url.startsWith(HOME));
  if (ours.length <= 1) await worker.skipWaiting();
}

/** The browser, or another app on the host, may empty the cache. @param {string} language */
async function refill(language) {
  // A file that both fetched would be written twice, and lost if the browser closed in between.
  await Promise.allSettled([installing]);
  const kept = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  const wanted = [...ESSENTIALS, ...(RELEASE.words[language] ?? [])];
  const missing = wanted.filter((file) => !kept.has(HOME + file));
  await Promise.allSettled(missing.map((file) => keep(file)));
}

/** The device's copy, fetched if need be. @param {string} file @param {AbortSignal} [signal] */
async function keep(file, signal) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(file);
  if (kept) return kept;
  const response = await fetchChecked(file, signal);
  await cache.put(file, response.clone());
  return response;
}

/** Fails unless the host sends this release's file. @param {string} file @param {AbortSignal} [signal] */
async function fetchChecked(file, signal) {
  // Hosts add their own scripts to HTML, so a page is known by the version at its end instead.
  const isPage = file.endsWith(".html");
  const integrity = isPage ? "" : RELEASE.hashes[file];
  // Past the browser's own cache, whose stale copy a host may call unchanged.
  const response = await fetch(file, { cache: "reload", integrity, signal });
  const body = await response.blob();
  if (isPage && !(await body.text()).includes(RELEASE.version))
    throw new Error(`${file} is not of release ${RELEASE.version}`);
  // A copy, since a page may not be answered with a response that a host has redirected.
  const headers = new Headers(response.headers);
  headers.delete("Vary");
  return new Response(body, { headers });
}
