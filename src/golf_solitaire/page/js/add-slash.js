// A host may serve the page at /golf, where its relative links miss the folder. No file could be
// found from there, so `golf site` writes this one into the page.

if (!/(\/|\/index|\.html?)$/i.test(location.pathname)) {
  const { pathname, search, hash } = location;
  const folder = `${location.origin}${pathname}/`;
  const [arrival] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  // Some hosts send the longer address straight back. The page then takes it without asking.
  if (arrival?.redirectCount) history.replaceState(null, "", folder + search + hash);
  else location.replace(`${folder}index.html${search}${hash}`);
}
