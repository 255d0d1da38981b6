// Talks to the server, where there is one. Addresses are relative, so any path prefix works.

import { GolfError } from "../game/errors.js";

export const PATIENCE_MS = 10_000;
// The most that a browser goes on sending once the page has closed.
const KEEPALIVE_BYTES = 60_000;

/** @typedef {{kind: "none" | "local" | "hosted", request: typeof request}} Server */

/**
 * Fails with the server's own code, or with `unreachable` if no answer of its own came in time.
 * @param {string} method @param {string} path @param {object} [body]
 * @param {number} [patience] @returns {Promise<any>}
 */
export async function request(method, path, body, patience = PATIENCE_MS) {
  const text = body && JSON.stringify(body);
  let response;
  let answer;
  try {
    response = await fetch(`api/${path}`, {
      method,
      headers: body ? { "Content-Type": "application/json" } : {},
      body: text,
      keepalive: document.hidden && (text?.length ?? 0) < KEEPALIVE_BYTES,
      signal: AbortSignal.timeout(patience),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new GolfError("unreachable");
  }
  if (!response.ok) throw new GolfError(answer?.code ?? "unreachable", answer?.args);
  return answer;
}
