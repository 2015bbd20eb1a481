// What the staff have to say to everyone, above every screen.

import { palace, secondsSince } from "./api.js";
import { setAnnouncement } from "./notices.js";

const REFRESH_MS = 300_000;

let timer = 0;

/** It asks again now and then, and when the announcement's time is up. */
export async function showAnnouncement() {
  const meta = document.hidden
    ? null
    : await palace.get("/meta", undefined, { once: true }).catch(() => null);
  if (meta) setAnnouncement(meta.announcement?.text ?? "");
  const until = meta?.announcement?.until;
  const left = until ? -1000 * secondsSince(until) : Infinity;
  clearTimeout(timer);
  timer = setTimeout(showAnnouncement, Math.min(REFRESH_MS, Math.max(left, 0) + 1000));
}

document.addEventListener("visibilitychange", showAnnouncement);
