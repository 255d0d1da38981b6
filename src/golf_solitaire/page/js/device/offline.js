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
  let isUpdating = false;

  const changeRelease = () => {
    isUpdating = Boolean(workers.controller && registration?.waiting) && mayReload();
    if (isUpdating) registration?.waiting?.postMessage({ takeOver: true });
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

  workers.addEventListener("controllerchange", () => isUpdating && location.reload());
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
