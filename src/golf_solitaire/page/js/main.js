// Starts the page.

import { browserApp, start } from "./app/browser.js";
import { fact } from "./device/host.js";

export const app = browserApp();
void app.pending.track(start(app));

const framers = parent !== self && fact("frames")?.split(" ");
if (framers) void import("./device/frame.js").then((it) => it.tellParent(app, framers, window));
