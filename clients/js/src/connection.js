// Calls to the API. Each is repeated, under one `Idempotency-Key`, until the server answers.

import { Events } from "./events.js";
import { Problem } from "./problem.js";
import { backOff, MOST_PATIENCE, patience, willLast } from "./retries.js";
import { linkedTo, throwIfAborted, unlessAborted } from "./signals.js";

/** @import { Device } from "./device.js" */
/** @import { Session } from "./session.js" */

/** @typedef {object} CallOptions
 * @property {AbortSignal} [signal] It stops the call, which may still have taken effect.
 * @property {boolean} [patient] For a call that takes the server long, such as an import.
 * @property {boolean} [once] For a call that nobody waits for. It fails instead of being repeated,
 *   and does not make the client `offline`.
 * @property {string | null} [token] A token to send in place of the session's, or null for none. */

/** @typedef {(url: string, init: any) => Promise<Response>} Fetch */
/** @typedef {{getRandomValues(bytes: Uint8Array<ArrayBuffer>): unknown}} Randomness */
/** @typedef {Pick<RequestInit, "method" | "body" | "cache">
 *   & {signal: AbortSignal, headers?: Record<string, string>}} Attempt */

const OFFLINE_AFTER_SECONDS = 2;
const KEY_BYTES = 16;

/** Null and undefined are left out.
 * @param {string} path @param {object} [query] */
export function withQuery(path, query) {
  const given = Object.entries(query ?? {}).filter(([, value]) => value != null);
  const pairs = given.map((pair) => pair.map(encodeURIComponent).join("="));
  return pairs.length ? `${path}?${pairs.join("&")}` : path;
}

/** A page's `next`, as a path. Its host is left out, so the token goes only to the client's server.
 * @param {string} next */
export const pathOfNext = (next) => next.replace(/^.*?\/api\/v1/, "");

/** @extends {Events<{offline: boolean}>} */
export class Connection extends Events {
  offline = false;
  /** The server's clock less the device's, in milliseconds. */
  clockError = 0;
  #parts;

  /** @param {{url: string, fetch: Fetch, crypto: Randomness, session: Session, device: Device,
   *   signal: AbortSignal}} parts */
  constructor(parts) {
    super();
    this.#parts = parts;
    this.session = parts.session;
    this.device = parts.device;
    this.signal = parts.signal;
  }

  /** @param {boolean} offline */
  setOffline(offline) {
    if (offline === this.offline) return;
    this.offline = offline;
    this.emit("offline", offline);
  }

  /** One attempt. Throws a `Problem` if the server answers with an error.
   * @param {string} path @param {string | null} token @param {Attempt} attempt */
  async send(path, token, { headers, ...attempt }) {
    const { fetch, url } = this.#parts;
    const response = await fetch(`${url}/api/v1${path}`, {
      ...attempt,
      headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers },
    });
    if (!response.ok) {
      const problem = await unlessAborted(readProblem(response), attempt.signal);
      if (problem.code === "not_authenticated" && token) await this.session.revoked(token);
      throw problem;
    }
    this.setOffline(false);
    const serverTime = Date.parse(response.headers.get("Date") ?? "");
    if (serverTime) this.clockError = serverTime - Date.now();
    return response;
  }

  /** Resolves to the answer's body, or null if it has none.
   * @param {string} method @param {string} path @param {unknown} [body]
   * @param {CallOptions} [options] @returns {Promise<any>} */
  async call(method, path, body, options = {}) {
    const isFile = typeof Blob !== "undefined" && body instanceof Blob;
    const request = {
      method,
      body: isFile ? body : JSON.stringify(body),
      headers: {
        ...(body !== undefined && { "Content-Type": "application/json" }),
        ...(method !== "GET" && { "Idempotency-Key": this.#newKey() }),
      },
    };
    // Every attempt sends the same token, even if the first one revoked it.
    const token = options.token === undefined ? await this.session.token() : options.token;
    const life = linkedTo(this.signal, options.signal);
    try {
      return await this.#repeat(path, token, request, life.signal, options);
    } finally {
      life.abort();
    }
  }

  /** @param {string} path @param {string | null} token @param {Omit<Attempt, "signal">} request
   * @param {AbortSignal} signal @param {CallOptions} options */
  async #repeat(path, token, request, signal, { patient, once }) {
    for (let failures = 0, timeouts = 0, serverErrors = 0; ; failures++) {
      throwIfAborted(signal);
      const attempt = linkedTo(signal);
      const seconds = patient || once ? MOST_PATIENCE : patience(timeouts);
      const timeout = setTimeout(() => attempt.abort(), 1000 * seconds);
      const slow = setTimeout(() => once || this.setOffline(true), 1000 * OFFLINE_AFTER_SECONDS);
      let failure;
      try {
        const response = await this.send(path, token, { ...request, signal: attempt.signal });
        clearTimeout(slow);
        const text = await unlessAborted(response.text(), attempt.signal);
        return [202, 204].includes(response.status) ? null : JSON.parse(text);
      } catch (error) {
        throwIfAborted(signal);
        if (once) throw error;
        if (attempt.signal.aborted) timeouts++;
        if (error instanceof Problem && error.status === 500) serverErrors++;
        const lasts = willLast(error, serverErrors);
        this.setOffline(!lasts);
        if (lasts) throw error;
        failure = error;
      } finally {
        clearTimeout(timeout);
        clearTimeout(slow);
      }
      await this.device.pause(backOff(failures, failure), signal);
    }
  }

  /** The key of a sign-in can fetch its token, so no key may be guessable. */
  #newKey() {
    const bytes = new Uint8Array(KEY_BYTES);
    this.#parts.crypto.getRandomValues(bytes);
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }
}

/** A body that breaks off throws, so the call is repeated and the refusal is read whole.
 * @param {Response} response */
async function readProblem(response) {
  const text = await response.text();
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  try {
    return new Problem({ ...JSON.parse(text), status: response.status }, retryAfter);
  } catch {
    return new Problem({ status: response.status }, retryAfter);
  }
}
