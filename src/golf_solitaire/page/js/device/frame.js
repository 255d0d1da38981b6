// Tells the page that frames the game what happens in it, if the publisher has listed its origin.

/** @import {Device} from "./device.js" */
import { summaryOf } from "../club/play/game.js";

/** @param {Device} app @param {string[]} listed origins, which may have a wildcard @param {Window} frame */
export function tellParent(app, listed, { parent, location, document }) {
  // Where a browser does not name the parent's origin, each candidate is tried. Only a match is delivered.
  const candidates = location.ancestorOrigins
    ? [location.ancestorOrigins[0]]
    : [...listed, document.referrer.split("/", 3).join("/")];
  const origins = new Set(candidates.filter((one) => listed.some((to) => matches(one, to))));
  /** @param {string} event */
  const post = (event, facts = {}) => {
    for (const to of origins) parent.postMessage({ source: "golf-solitaire", event, ...facts }, to);
  };

  let before = app.game;
  if (before) post("ready");
  app.on("game", (game) => {
    if (!before) post("ready");
    // A new deal resigns the game that it replaces, which the table then never shows.
    const left = before && app.saved.games.get(before.id);
    const now = before?.id === game.id ? game : left && summaryOf(left);
    if (now?.begun) {
      const { status, tally: score, scoring, rules, kind } = now;
      if (!before?.begun) post("start", { rules, kind });
      if (before?.status === "playing" && status !== "playing")
        post("result", { won: status === "won", score, scoring, rules, kind });
    }
    before = game;
  });
}

/** @param {string} origin @param {string} listed */
function matches(origin, listed) {
  const [scheme, domain] = listed.split("*");
  if (!domain) return origin === listed;
  return origin !== listed && origin.startsWith(scheme) && origin.endsWith(domain);
}
