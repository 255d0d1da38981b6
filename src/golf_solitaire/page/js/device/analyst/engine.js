// The engine in a browser: one compiled module, and the workers that run it.

import { GolfError, require } from "../../game/errors.js";
import { sourceHash } from "./kernels.js";

/**
 * What the analyst runs the engine with. `hash` fails if the engine cannot be loaded. A runner
 * answers one question at a time, and stopping it frees its memory.
 * @typedef {{hash: () => Promise<string>, start: () => Runner}} Runtime
 * @typedef {{ask: (name: string, args: unknown[]) => Promise<any>, stop: () => void}} Runner
 */

/** @implements {Runtime} */
export class Workers {
  /** Compiled once, so that a new worker starts with what the browser has optimised. */
  #loading = /** @type {ReturnType<typeof compile> | null} */ (null);

  async hash() {
    return (await this.#load()).hash;
  }

  start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const ready = this.#load().then(({ module }) => worker.postMessage(module));
    return {
      stop: () => worker.terminate(),
      /** @type {Runner["ask"]} */
      ask: (name, args) =>
        new Promise((resolve, reject) => {
          worker.onerror = () => reject(new GolfError("no_engine"));
          worker.onmessage = ({ data: { answer, failure } }) =>
            failure ? reject(new GolfError("no_engine", { failure })) : resolve(answer);
          ready.then(() => worker.postMessage({ name, args }), reject);
        }),
    };
  }

  /** A failed load is not cached, so the next question tries again. */
  #load() {
    this.#loading ??= compile().catch((error) => {
      this.#loading = null;
      throw error instanceof GolfError ? error : new GolfError("no_engine");
    });
    return this.#loading;
  }
}

async function compile() {
  require("WebAssembly" in globalThis, "no_webassembly");
  const response = await fetch(new URL("../../../engine.wasm", import.meta.url));
  const bytes = await response.arrayBuffer();
  return { hash: sourceHash(bytes), module: await WebAssembly.compile(bytes) };
}
