// The way from Node to the real server that `test_units.py` starts.

import { EventEmitter, once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { GolfError } from "../../src/golf_solitaire/page/js/game/errors.js";

const { GOLF_SERVER, GOLF_CLOCK } = process.env;

export function setServerTime(time) {
  writeFileSync(`${GOLF_CLOCK}.next`, String(time));
  renameSync(`${GOLF_CLOCK}.next`, GOLF_CLOCK);
}

/** One browser's connection. Between `hold` and `release`, its requests wait. */
export class Connection extends EventEmitter {
  kind = "hosted";
  isDown = false;
  keepsCookies = true;
  /** Whether the answer to a request of this method and path is lost after the server has acted. */
  loses = () => false;
  #released = null;

  constructor(cookie = "") {
    super();
    this.cookie = cookie;
  }

  request = async (method, path, body) => {
    this.emit("request");
    await this.#released;
    if (this.isDown) throw new GolfError("unreachable");
    if (!this.loses(method, path)) return this.ask(method, path, body);
    await new Connection(this.cookie).ask(method, path, body);
    throw new GolfError("unreachable");
  };

  /** A request of the test's own, which is never held. */
  async ask(method, path, body) {
    const headers = { "Content-Type": "application/json", Cookie: this.cookie };
    const options = { method, headers, body: body && JSON.stringify(body) };
    const response = await fetch(`${GOLF_SERVER}api/${path}`, options);
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    if (this.keepsCookies)
      this.cookie = response.headers.get("set-cookie")?.split(";")[0] ?? this.cookie;
    return response.status === 204 ? null : response.json();
  }

  /** Resolves when the first request is waiting. */
  hold() {
    this.#released = once(this, "release");
    return once(this, "request");
  }

  release() {
    this.emit("release");
  }

  async moves() {
    return (await this.ask("GET", "player")).game?.moves;
  }
}
