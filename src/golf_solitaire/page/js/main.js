// Starts the page.

import { browserApp, start } from "./app/browser.js";

export const app = browserApp();
void app.pending.track(start(app));
