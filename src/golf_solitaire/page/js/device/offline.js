// Keeps the page's own files on the device, through the service worker in sw.js.

/**
 * Browsers allow this only over HTTPS or on localhost. Elsewhere the page plays on without it.
 * @param {() => boolean} mayReload whether reloading for a new release would now disturb nothing
 */
export async function workOffline(mayReload) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  /** @type {ServiceWorkerRegistration | undefined} */
  let registration;

  // Once the new release has taken over, early.js reloads the page.
  const changeRelease = () => {
    if (workers.controller && mayReload()) registration?.waiting?.postMessage({ takeOver: true });
  };
  const refill = () => {
    for (const worker of [registration?.installing, registration?.waiting, registration?.active])
      worker?.postMessage({ language: document.documentElement.lang });
  };
  // This is repeated at each check, because a browser drops a registration that failed to install.
  const register = async () => {
    registration = await workers.register("sw.js").catch(() => registration);
    refill();
  };
  const checkHost = () => register().then(() => registration?.update().catch(() => {}));

  addEventListener("online", checkHost);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return checkHost();
    refill();
    changeRelease();
  });
  // On opening, the browser itself looks for a new release.
  await register();
  changeRelease();
}
