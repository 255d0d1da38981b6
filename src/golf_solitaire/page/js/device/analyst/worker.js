// The worker that runs the engine off the main thread. The first message is the compiled module.

import { loadEngine } from "./kernels.js";

/** @type {any} */
const engine = new Promise((compiled) => {
  addEventListener("message", ({ data }) => compiled(data), { once: true });
}).then(loadEngine);

addEventListener("message", async ({ data }) => {
  if (data instanceof WebAssembly.Module) return;
  try {
    postMessage({ answer: (await engine)[data.name](...data.args) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
