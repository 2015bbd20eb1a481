// Shows pushes, and says so when there is no network. The table itself always comes from the
// server, so that no old script talks to a new one.

const CACHE = "RELEASE"; // The server puts a hash of the table's files here.
const OFFLINE = "/offline";
const ITS_FILES = ["offline.js", "icon.svg", "styles/base.css", "styles/screens.css"].map(
  (name) => `/static/web/${name}`,
);

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.mode === "navigate" ? OFFLINE : new URL(request.url).pathname;
  if (request.method !== "GET" || !(path === OFFLINE || ITS_FILES.includes(path))) return;
  event.respondWith(
    fetch(request).catch(async () => (await caches.match(path)) ?? Response.error()),
  );
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});

async function install() {
  const fresh = [OFFLINE, ...ITS_FILES].map((path) => new Request(path, { cache: "reload" }));
  await (await caches.open(CACHE)).addAll(fresh);
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {{notification: NotificationOptions & {title: string, navigate: string},
 *   app_badge: number}} push */
async function show({ notification: { title, navigate, ...options }, app_badge }) {
  await worker.registration.showNotification(title, {
    ...options,
    data: { ...options.data, path: new URL(navigate).pathname },
    icon: "/static/web/icons/192.png",
    badge: "/static/web/icons/badge.png",
  });
  for (const page of await pages()) page.postMessage({ waiting: app_badge });
  await navigator.setAppBadge?.(app_badge).catch(() => {});
}

/** A page that is open already is used, so that taps do not pile up tabs.
 * @param {string} path */
async function openPage(path) {
  const all = await pages();
  const page = all.find((it) => new URL(it.url).pathname === path) ?? all[0];
  if (!page) return void (await worker.clients.openWindow(path));
  page.postMessage({ open: path });
  await page.focus();
}

/** Those that run the table, the latest in use first. */
async function pages() {
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter(
    (it) => !/^\/(admin|api|account\/unsubscribe)\b/.test(new URL(it.url).pathname),
  );
}
