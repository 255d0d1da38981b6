// Reviews, which the device makes by itself. Only making one exact takes a server.

/** @import {Findings} from "../club/coach/findings.js" */
/** @import {Game} from "../club/play/game.js" */
import { holeOf, startOf } from "../club/play/game.js";
import { require } from "../game/errors.js";
import { profile, syncNow } from "./device.js";
import { Thinker } from "./engine.js";
import { request, serverKind } from "./server.js";

/** @typedef {Findings & {progress: number | null, failure_code: string | null}} ExactReview */

const FIRST_REVIEW_PATIENCE_MS = 60_000;
const ASKED_KEPT = 20;

const reviewer = new Thinker();
/** @type {Map<string, Promise<Findings>>} The coach and the screens do not repeat each other's. */
const made = new Map();

/** The review of a game's moves, as if it ended where they do. @param {Game} game */
export const findingsOf = (game, thinker = reviewer) =>
  findingsOfLine(game, holeOf(game).moves, thinker);

/** @param {Pick<Game, "cards" | "rules">} game @param {string[]} moves */
export async function findingsOfLine(game, moves, thinker = reviewer) {
  const key = [game.rules, game.cards, ...moves].join(" ");
  const findings = made.get(key) ?? thinker.engine.review(startOf(game), moves);
  made.set(key, findings);
  findings.catch(() => made.delete(key));
  await findings;
  if (!reviewer.isBusy) reviewer.stop();
  return findings;
}

/** A job on the server, which goes on while the page is closed. @param {Game} game */
export function exactReview({ id, decks }) {
  const path = `games/${id}/review`;
  return {
    isOffered: serverKind !== "none" && profile.info.exact_reviews && decks === 1,
    wasAsked: profile.info.exact_asked.includes(id),
    /** @returns {Promise<ExactReview>} */
    async start() {
      require(await syncNow(), "unreachable");
      await request("POST", path, { mark_helped: true }, FIRST_REVIEW_PATIENCE_MS);
      const others = profile.info.exact_asked.filter((other) => other !== id);
      await profile.note({ exact_asked: [id, ...others].slice(0, ASKED_KEPT) });
      return request("POST", `${path}/exact`);
    },
    /** @returns {Promise<ExactReview>} */
    async read() {
      // The server answers for the moves that it has.
      require(!profile.unsent.size || (await syncNow()), "unreachable");
      return request("GET", path);
    },
    /** @returns {Promise<ExactReview>} */
    cancel: () => request("DELETE", `${path}/exact`),
  };
}
