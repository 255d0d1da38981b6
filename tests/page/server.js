// Starts a real server for this process, and connects browsers to it.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { GolfError } from "../../src/golf_solitaire/page/js/game/errors.js";

const python = spawn(
  process.env.GOLF_PYTHON ?? ".venv/bin/python",
  ["-m", "tests.support.node_server"],
  {
    cwd: new URL("../..", import.meta.url),
    stdio: ["pipe", "pipe", "inherit"],
  },
);
const [facts] = await once(createInterface(python.stdout), "line");
const { url, clock, cookieOf1_0 } = JSON.parse(facts);

/** The cookie of the player in release 1.0's database, which the server starts from. */
export const COOKIE_OF_1_0 = cookieOf1_0;

export function setServerTime(time) {
  writeFileSync(`${clock}.next`, String(time));
  renameSync(`${clock}.next`, clock);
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
    const response = await fetch(`${url}api/${path}`, options);
    // A sync can meet this browser's own erasure, and the page then retries. Any other error is a fault.
    if (response.status === 409 && path === "sync") throw new GolfError("overtaken");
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
