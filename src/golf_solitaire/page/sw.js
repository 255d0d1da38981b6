// Serves the page from the device. A release is fetched whole before any of it is used.

/** @type {{version: string, files: string[], words: Record<string, string[]>}} */
const RELEASE = { version: "", files: [], words: {} }; // Filled in by web/site/bundle.py.

const worker = /** @type {any} */ (self);
const HOME = worker.registration.scope;
const CACHE = `${HOME} ${RELEASE.version}`;

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());

worker.onmessage = (/** @type {any} */ event) => {
  const { language, takeOver } = event.data;
  event.waitUntil(takeOver ? takeOverIfAlone() : keepLanguage(language));
};

worker.onfetch = (/** @type {any} */ event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !address.startsWith(HOME)) return;
  const file = address.slice(HOME.length).replace(/^(index\.html)?$/, "./");
  const language = Object.keys(RELEASE.words).find((name) => RELEASE.words[name].includes(file));
  if (language) event.waitUntil(keepLanguage(language));
  if (language || RELEASE.files.includes(file)) event.respondWith(serve(file, event.request));
};

/** @param {string} file @param {Request} request */
async function serve(file, request) {
  return (await caches.match(file, { cacheName: CACHE })) ?? fetch(request);
}

async function install() {
  const languages = Object.values(RELEASE.words);
  const inUse = await Promise.all(languages.map(([file]) => caches.match(file)));
  await keep([...RELEASE.files, ...languages.filter((_, index) => inUse[index]).flat()]);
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

/** Offline, a language that is not here yet can wait. @param {string} language */
const keepLanguage = (language) => keep(RELEASE.words[language] ?? []).catch(() => {});

/** @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(CACHE);
  const fetched = files.map(async (file) => {
    if (await cache.match(file)) return;
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file} answered ${response.status}`);
    // A copy, since a page may not be answered with a response that a host has redirected.
    const headers = new Headers(response.headers);
    headers.delete("Vary");
    await cache.put(file, new Response(await response.blob(), { headers }));
  });
  await Promise.all(fetched);
}
