// What the caddie scores on a game's cards, playing without seeing the stock.

/** @import {Game} from "../club/play/game.js" */
import { startOf } from "../club/play/game.js";
import { along, score } from "../game/position.js";
import { Thinker } from "./engine.js";

const rival = new Thinker();
/** @type {{cards: string, score: Promise<number | null>} | null} */
let latest = null;

/** It takes seconds, so ask early. Null if the engine failed, or other cards came first. */
export function caddieScore(/** @type {Game} */ game) {
  const cards = `${game.rules} ${game.cards}`;
  if (latest?.cards !== cards) latest = { cards, score: playThrough(game) };
  return latest.score;
}

/** @param {Game} game */
async function playThrough(game) {
  rival.stop();
  const start = startOf(game);
  const moves = await rival.engine.caddieLine(start).catch(() => null);
  if (!rival.isBusy) rival.stop();
  return moves && score(along(start, moves)[moves.length]);
}
