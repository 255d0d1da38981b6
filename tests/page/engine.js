// The page's engine, loaded in this process.

import { readFileSync } from "node:fs";
import { loadEngine } from "../../src/golf_solitaire/page/js/device/analyst/kernels.js";

const module = new URL("../../src/golf_solitaire/page/engine.wasm", import.meta.url);

export const engine = await loadEngine(readFileSync(module));
