// The device makes reviews by itself. Only making one exact takes a server.

/** @import {Findings} from "../club/coach/findings.js" */
/** @import {Game} from "../club/play/game.js" */
/** @import {Device} from "./device.js" */
import { require } from "../game/errors.js";

/** The findings are there once `exact` is true. @typedef {Findings & {progress: number | null, failure_code: string | null}} ExactReview */

const ASKED_KEPT = 20;

/** Starts, reads and cancels the server's job, which goes on while the page is closed. @param {Device} device @param {Game} game */
export function exactReview({ profile, server, sync }, { id, decks }) {
  const path = `games/${id}/review/exact`;
  /** @type {Promise<unknown>} */
  let latest = Promise.resolve();

  /** Send requests one at a time, so that a cancel cannot arrive before its start. @param {() => Promise<ExactReview>} ask */
  const inTurn = (ask) => () => (latest = latest.then(ask, ask));

  return {
    isOffered: server.kind !== "none" && profile.info.exact_reviews && decks === 1,
    wasAsked: profile.info.exact_asked.includes(id),
    start: inTurn(async () => {
      require(await sync.now(), "unreachable");
      const others = profile.info.exact_asked.filter((other) => other !== id);
      await profile.note({ exact_asked: [id, ...others].slice(0, ASKED_KEPT) });
      return server.request("POST", path, { mark_helped: true });
    }),
    read: inTurn(async () => {
      // The server reviews its own copy of the game, so that must be up to date.
      require(!profile.unsent.size || (await sync.now()), "unreachable");
      return server.request("GET", path);
    }),
    cancel: inTurn(() => server.request("DELETE", path)),
  };
}
