// Talks to the server, where there is one. Addresses are relative, so any path prefix works.

import { GolfError } from "../game/errors.js";

export const TIMEOUT_MS = 10_000;
// A browser finishes sending a request after the page has closed only if it is smaller than this.
const KEEPALIVE_BYTES = 60_000;

/** @typedef {{kind: "none" | "local" | "hosted", request: typeof request}} Server */

/**
 * Fails with the server's error code, or with `unreachable` on a timeout or a proxy's error page.
 * @param {string} method @param {string} path @param {object} [body]
 * @param {number} [timeout] @returns {Promise<any>}
 */
export async function request(method, path, body, timeout = TIMEOUT_MS) {
  const text = body && JSON.stringify(body);
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, {
      method,
      headers: body ? { "Content-Type": "application/json" } : {},
      body: text,
      keepalive: document.hidden && (text?.length ?? 0) < KEEPALIVE_BYTES,
      signal: AbortSignal.timeout(timeout),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new GolfError("unreachable");
  }
  if (!response.ok) throw new GolfError(answer?.code ?? "unreachable", answer?.args);
  return answer;
}
