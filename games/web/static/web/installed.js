// The table as an installed app: its service worker, and what that tells the page.

import { go } from "./navigation.js";
import { showWaiting } from "./waiting.js";

const WORKER = "/service-worker.js";

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

/** An iPhone or iPad gives notifications only to an app on its Home Screen. */
export const needsHomeScreen = () =>
  "standalone" in navigator && navigator.maxTouchPoints > 1 && !isInstalled();

/** Browsers have service workers only on HTTPS and localhost. */
export async function startWorker() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  /** @type {{createScriptURL: (url: string) => string}} */
  const rules = { createScriptURL: () => WORKER };
  const policy = window.trustedTypes?.createPolicy("service-worker", rules) ?? rules;
  const registering = workers.register(policy.createScriptURL(WORKER));

  workers.addEventListener("message", ({ data }) => {
    if (data.waiting != null) showWaiting(data.waiting);
    if (data.open && data.open !== location.pathname) go(data.open);
  });
  workers.startMessages();

  // An app may stay open for weeks. After a new release, the next screen loads the page afresh.
  let hadWorker = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (hadWorker) addEventListener("popstate", () => location.reload(), { capture: true });
    hadWorker = true;
  });

  const registration = await registering.catch(() => null);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration?.update().catch(() => {});
  });
}
