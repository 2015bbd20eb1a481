// This browser's push subscription.

import { palace } from "./api.js";
import { must } from "./must.js";
import { serviceMeta } from "./service.js";

let registered = false;

const registration = async () => navigator.serviceWorker?.getRegistration();
const subscription = async () => (await registration())?.pushManager?.getSubscription();

/** @param {Api.Meta} meta */
export const canNotify = ({ web_push_key }) =>
  Boolean(web_push_key) && "PushManager" in window && "serviceWorker" in navigator;

export const isBlocked = () => window.Notification?.permission === "denied";

export const isSubscribed = async () => Boolean(await subscription());

/** Call this first thing in a tap, or Safari will not ask. Resolves to what to tell the user. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") {
    return "Notifications are not allowed. You can allow them in the browser’s settings.";
  }
  try {
    await subscribe(await navigator.serviceWorker.ready);
  } catch (error) {
    if (!(error instanceof DOMException) || !navigator.onLine) throw error;
    return "This browser could not reach its push service, so notifications are still off.";
  }
  return "Notifications are on.";
}

export async function turnOff() {
  await (await subscription())?.unsubscribe();
  await palace.registerPush(null);
}

/** A browser may change its address at any time, so each visit tells the server again. */
export async function keepSubscribed() {
  if (!registered && (await isSubscribed())) {
    await subscribe(must(await registration())).catch(() => {}); // The next screen tries again.
  }
}

/** @param {ServiceWorkerRegistration} registration */
async function subscribe({ pushManager }) {
  const key = must((await serviceMeta()).web_push_key);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const web = await pushManager.subscribe(options).catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe(); // The server has a new key.
    return pushManager.subscribe(options);
  });
  await palace.registerPush({ web });
  registered = true;
}

/** Closes the notifications about a game, which the player is now looking at.
 * @param {string} id */
export async function dismissAbout(id) {
  for (const shown of (await (await registration())?.getNotifications?.()) ?? []) {
    if (shown.data?.game === id) shown.close();
  }
}
