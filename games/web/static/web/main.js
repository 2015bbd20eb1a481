// Chooses the screen for the address.

import { isProblem, Problem } from "/static/palace-client/index.js";
import { showAnnouncement } from "./announcement.js";
import { palace } from "./api.js";
import { h, main, mount } from "./dom.js";
import { startWorker } from "./installed.js";
import { noSuchPage } from "./links.js";
import { must } from "./must.js";
import { DeadEnd, go, leaveScreen, screenSignal, setTitle } from "./navigation.js";
import { notify, setBanner } from "./notices.js";
import { keepSubscribed } from "./notifications.js";
import { account } from "./screens/account/index.js";
import { friends } from "./screens/friends/index.js";
import { game } from "./screens/game.js";
import { home } from "./screens/home.js";
import { install } from "./screens/install.js";
import { join } from "./screens/join.js";
import { learn } from "./screens/learn/index.js";
import { leagues } from "./screens/leagues/index.js";
import { leagueInvite } from "./screens/leagues/invite.js";
import { replay } from "./screens/replay.js";
import { rules } from "./screens/rules/index.js";
import { study } from "./screens/study/index.js";
import { suspended } from "./screens/suspended.js";
import { refreshWaiting } from "./waiting.js";
import { deadEnd } from "./widgets.js";

// A screen is an async function of the rest of its path. It loads what it needs, and returns a
// function that draws it. Each also needs a route in games/web/urls.py.
/** @type {Record<string, (...path: string[]) => Promise<(() => Child) | void>>} */
const SCREENS = {
  "": home,
  account,
  join,
  game,
  replay,
  friends,
  rules,
  study,
  learn,
  install,
  leagues,
  league: leagueInvite,
};

let shown = 0;

/** @param {() => Child} draw */
function show(draw) {
  const key = ++shown; // No element is carried over from the screen before.
  mount(main, () => h("div", { key }, draw()));
}

/** @param {unknown} error */
function fail(error) {
  leaveScreen();
  if (isProblem(error, "suspended")) {
    setTitle("Suspended");
    return show(() => suspended(error.body));
  }
  const [title, detail] =
    error instanceof DeadEnd
      ? [error.message, error.detail]
      : ["This page did not open", error instanceof Error ? error.message : ""];
  setTitle(title);
  show(() => deadEnd(title, detail));
}

async function open() {
  leaveScreen();
  const signal = screenSignal();
  const [, name, ...rest] = location.pathname.toLowerCase().split("/");
  setTitle();
  refreshWaiting();
  keepSubscribed();
  show(() => h("p.loading", "Loading…"));
  try {
    if (!Object.hasOwn(SCREENS, name)) throw noSuchPage();
    const draw = await SCREENS[name](...rest);
    if (draw && !signal.aborted) show(draw);
  } catch (error) {
    if (signal.aborted) return;
    fail(error);
    if (!(error instanceof DeadEnd || error instanceof Problem)) reportError(error);
  }
}

addEventListener("popstate", () => {
  setBanner("");
  open();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});

addEventListener("click", (event) => {
  const { target, ctrlKey, metaKey, shiftKey, altKey } = event;
  const link = target instanceof Element && target.closest("a[href^='/']:not([rel=external])");
  if (!link || ctrlKey || metaKey || shiftKey || altKey) return;
  event.preventDefault();
  go(must(link.getAttribute("href")));
});

must(document.getElementById("banner")).onclick = () => setBanner("");

palace.on("signedout", () => {
  setBanner("You were signed out of this browser, perhaps from another device.");
  open();
});

// Another tab has signed in or out.
addEventListener("storage", ({ key }) => key === "palace.token" && open());

// An error from a button or from a screen's background work ends up here.
addEventListener("unhandledrejection", (event) => {
  const error = event.reason;
  const left = error.name === "AbortError";
  if (error instanceof DeadEnd || isProblem(error, "suspended")) fail(error);
  else if (!left) notify(error.message);
  if (left || error instanceof DeadEnd || error instanceof Problem) event.preventDefault();
});

main.replaceChildren();
startWorker();
showAnnouncement();
palace.sendStoredMoves();
open();
