// Calls to the API. Each is safe to repeat, so it is repeated until the server answers.

import { pause, screenSignal } from "./navigation.js";
import { setOffline } from "./notices.js";

const TOKEN = "palace.token";
const PATIENCE_MS = 20_000;
// In seconds. If the server asks for a longer wait, its error is shown instead.
const LONGEST_WAIT = 30;

export const token = {
  get: () => localStorage.getItem(TOKEN),
  set: (value) => localStorage.setItem(TOKEN, value),
};

/** A refusal, with the fields of the server's problem document. */
export class Problem extends Error {
  constructor({ status, headers }, body) {
    super(body.errors?.map((error) => error.detail).join(" ") || body.detail);
    const retryAfter = Number(headers.get("Retry-After")) || 0;
    Object.assign(this, { status, retryAfter, code: body.code, game: body.game });
  }
}

let clockError = 0;
export const serverTime = () => Date.now() + clockError;

/** Seconds to wait before the next attempt. */
export function backOff(failures, error) {
  const own = Math.min(2 ** failures / 2, 10) * (0.5 + Math.random() / 2);
  return Math.max(own, error?.retryAfter ?? 0);
}

export const mayPass = (error) =>
  !(error instanceof Problem) || error.status >= 500 || [408, 429].includes(error.status);

/** One attempt. Throws a `Problem` if the server answers with an error. */
export async function send(path, { headers, ...options }) {
  const sent = token.get();
  const response = await fetch(`/api/v1${path}`, {
    ...options,
    headers: { ...(sent && { Authorization: `Bearer ${sent}` }), ...headers },
  });
  if (response.status === 401 && sent) {
    // A revoked token fails even calls that need none. Another tab may have replaced it by now.
    if (token.get() === sent) localStorage.removeItem(TOKEN);
    return send(path, { headers, ...options });
  }
  if (!response.ok) {
    const unreadable = () => ({ detail: `The server answered ${response.status}.` });
    throw new Problem(response, await response.json().catch(unreadable));
  }
  setOffline(false);
  clockError = Date.parse(response.headers.get("Date")) - Date.now() || 0;
  return response;
}

/** Calls the API, with retries. Resolves to the response's body, or null for 202 and 204. */
export async function call(method, path, body, headers) {
  const screen = screenSignal();
  for (let failures = 0; ; failures++) {
    try {
      const response = await send(path, {
        method,
        headers: { "Content-Type": "application/json", ...headers },
        body: JSON.stringify(body),
        signal: AbortSignal.any([screen, AbortSignal.timeout(PATIENCE_MS)]),
      });
      return [202, 204].includes(response.status) ? null : await response.json();
    } catch (error) {
      if (screen.aborted) throw error;
      const hopeless = error.retryAfter > LONGEST_WAIT || (error.status === 500 && failures >= 2);
      const again = mayPass(error) && !hopeless;
      setOffline(again);
      if (!again) throw error;
      await pause(backOff(failures, error), screen);
    }
  }
}

export const post = (path, body = {}) => call("POST", path, body);

export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== false);
  return call("GET", given.length ? `${path}?${new URLSearchParams(given)}` : path);
}

export const nextPage = (page) => get(page.next.replace(/^.*?\/api\/v1/, ""));

export async function getAll(path, query) {
  let page = await get(path, query);
  const results = [...page.results];
  while (page.next) {
    page = await nextPage(page);
    results.push(...page.results);
  }
  return results;
}

export function createGame(table) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return call("POST", "/games", table, { "Idempotency-Key": key });
}
