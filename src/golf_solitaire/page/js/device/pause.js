// Tells when the player has left the table alone for a while.

import { profile } from "./device.js";

const PAUSE_MS = 6000;

let timer = 0;

export const isPaused = () => !timer;

/** Call `work` at every pause from now on. @param {() => unknown} work */
export function atEveryPause(work) {
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = 0;
      work();
    }, PAUSE_MS);
  };
  profile.on("change", wait);
  document.addEventListener("visibilitychange", wait);
  wait();
}
