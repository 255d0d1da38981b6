// A challenge is one player's hole or round, for another to beat. Its scores come from replaying it.

/** @import {Challenge} from "./challenge-link.js" */
/** @import {Engine} from "../play/dealer.js" */
/** @import {Game} from "../play/game.js" */
/** @import {SavedGames} from "../history/saved.js" */
import { layOut } from "../../game/deals.js";
import { GolfError, require } from "../../game/errors.js";
import { along, split } from "../../game/position.js";
import { tally } from "../../game/scoring.js";
import { sum } from "../builtins.js";
import { flagSeenCards } from "../history/records.js";
import { dailyDeal, isDay, levelOf } from "../play/daily.js";
import { holeOf, startOf, summaryOf } from "../play/game.js";
import { checkDeals } from "../play/rounds.js";
import { termsOf } from "../settings.js";

/** @typedef {Pick<Game, "deal" | "cards" | "rules"> & {moves: string, helped: boolean}} Line */

/** The games of a hole, or of a round. @param {SavedGames} saved @param {string} id of either */
export function gamesOf(saved, id) {
  if (saved.rounds.has(id)) return saved.scorecard(id).holes.map((hole) => saved.game(hole.id));
  return [saved.game(id)];
}

/** Null for a hole or round that is gone, abandoned, or was left untouched. @param {SavedGames} saved @param {string} id */
export function stateOf(saved, id) {
  if (saved.rounds.has(id)) {
    const { status } = saved.scorecard(id);
    return status === "abandoned" ? null : status;
  }
  if (!saved.games.has(id)) return null;
  const { status, begun } = summaryOf(saved.game(id));
  return status === "playing" ? status : begun ? "finished" : null;
}

/** @param {SavedGames} saved @param {string} id of a hole or a round @returns {Line[]} */
export function linesOf(saved, id) {
  return gamesOf(saved, id).map((game) => {
    // Cards with no number come round again in practice, so here they are told by the cards.
    const alike = saved.summaries((one) => one.cards === game.cards);
    const named = [summaryOf(game), ...alike].map((one) => ({ ...one, deal: game.cards }));
    const [{ helped }] = flagSeenCards(named.slice(0, 1), named);
    const { deal, cards, rules } = game;
    return { deal, cards, rules, moves: holeOf(game).moves.join(" "), helped };
  });
}

/** @param {SavedGames} saved @param {string} id @param {string} nickname @returns {Challenge} */
export function challengeOf(saved, id, nickname) {
  const [first] = gamesOf(saved, id);
  return { ...termsOf(first), nickname, daily: first.day ?? null, holes: linesOf(saved, id) };
}

/** The sender's play, dealt and replayed here. @param {Challenge} challenge @param {Engine} engine */
export async function replayed({ rules, decks, daily, holes }, engine) {
  /** @type {Line[]} */
  const lines = [];
  for (const { deal, cards = "", moves, helped } of holes) {
    const dealt = deal ? (await engine.shuffled(deal, decks)).join(" ") : cards;
    lines.push({ deal, cards: dealt, rules, moves, helped });
  }
  const deals = holes.flatMap(({ deal }) => deal ?? []);
  const isOneDeckHole = holes.length === 1 && decks === 1;
  const level = levelOf({ daily, deal: deals[0] });
  const isItsDay =
    !daily || (isDay(daily) && deals[0] === (await dailyDeal(daily, rules, engine, level)));
  try {
    require(isItsDay && (isOneDeckHole || (!daily && deals.length === holes.length)), "bad_deal");
    if (holes.length > 1) checkDeals(deals);
    for (const line of lines) tallyOf(line, "golf");
  } catch (error) {
    throw error instanceof GolfError ? new GolfError("bad_challenge") : error;
  }
  return lines;
}

/** @param {Line} line @param {Game["scoring"]} scoring */
export function tallyOf(line, scoring) {
  const moves = split(line.moves);
  return tally(scoring, along(startOf(line), moves)[moves.length], moves);
}

/** @param {Line[]} lines @param {Game["scoring"]} scoring */
export const totalOf = (lines, scoring) => sum(lines, (line) => tallyOf(line, scoring));

/** @param {Line[]} lines */
export const isAided = (lines) => lines.some(({ helped }) => helped);

/**
 * The ids of the player's finished holes or rounds of these cards, in the order in which they
 * ended. A comparison rests on the first, on every device, since a later one knew the cards.
 * @param {SavedGames} saved @param {Pick<Line, "deal" | "cards" | "rules">[]} lines
 */
export function answersTo(saved, lines) {
  const { deal, cards, rules } = lines[lines.length - 1];
  const isAlike = (/** @type {Game} */ game) =>
    game.cards === cards && game.rules === rules && !game.fork_of;
  // Practice counts for nothing, but is the only way to play the hole of someone else's league.
  const played = saved.summaries((game) => isAlike(game) && (game.kind !== "practice" || !deal));
  return played
    .sort((a, b) => a.played_at - b.played_at)
    .flatMap((game) => (lines.length > 1 ? (game.round ?? []) : game.id))
    .filter((id) => stateOf(saved, id) === "finished")
    .filter(
      (id) =>
        lines.length === 1 || gamesOf(saved, id).every((one, n) => one.cards === lines[n].cards),
    );
}

/** Whether the player has played just these moves. @param {SavedGames} saved @param {Line[]} lines */
export const hasPlayed = (saved, lines) =>
  answersTo(saved, lines).some((id) =>
    linesOf(saved, id).every(({ moves }, hole) => moves === lines[hole].moves),
  );

/** A game of cards that have no number. @param {string} id @param {Challenge} challenge @param {Line} line @param {number} now @param {Engine} engine @returns {Promise<Game>} */
export async function unnumberedGame(id, challenge, { cards, rules }, now, engine) {
  const best = await engine.bestScore(layOut(cards.split(" "), rules));
  const game = { id, deal: null, ...termsOf(challenge), started_at: now, cards, log: "", best };
  return { ...game, kind: "practice" };
}
