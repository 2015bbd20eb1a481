// The page that the service worker shows without a network. It reloads once the server answers.

const RETRY_MS = 5000;

async function retry() {
  const answer = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  if (answer?.ok && location.pathname === "/offline") location.replace("/");
  else if (answer?.ok) location.reload();
}

addEventListener("online", retry);
setInterval(retry, RETRY_MS);
