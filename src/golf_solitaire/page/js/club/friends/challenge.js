// A challenge is one player's hole or round, for another to beat. Its scores come from its moves.

/** @import {Play} from "./challenge-link.js" */
/** @import {Outcome} from "../commands.js" */
/** @import {Chance, Engine} from "../play/dealer.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Position} from "../../game/position.js" */
/** @import {SavedGames} from "../history/saved.js" */
import { LAYOUTS, LEVELS } from "../../facts.js";
import { GolfError, require } from "../../game/errors.js";
import { along, DRAW, split } from "../../game/position.js";
import { tally } from "../../game/scoring.js";
import { sum } from "../builtins.js";
import { played, startGame, startRound } from "../commands.js";
import { flagSeenCards } from "../history/records.js";
import { dailyDeal, isDay, levelOf } from "../play/daily.js";
import { gradeOf } from "../play/dealer.js";
import { holeOf, startOf, summaryOf } from "../play/game.js";
import { checkDeals } from "../play/rounds.js";
import { termsOf } from "../settings.js";

/**
 * @typedef {Pick<Game, "deal" | "cards" | "rules"> & {moves: string, helped: boolean}} Line
 * @typedef {Omit<Play, "holes"> & {holes: Line[]}} DealtPlay A play with the cards of its holes.
 */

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

/** The games of a hole, or of a round. @param {SavedGames} saved @param {string} id of either */
export function gamesOf(saved, id) {
  if (saved.rounds.has(id)) return saved.scorecard(id).holes.map((hole) => saved.game(hole.id));
  return [saved.game(id)];
}

/**
 * A copy of the player's hole or round as it stands now.
 * @param {SavedGames} saved @param {string} id @param {string} nickname @returns {DealtPlay}
 */
export function challengeOf(saved, id, nickname) {
  const games = gamesOf(saved, id);
  const holes = games.map((game) => {
    // A league's cards have no number but can be practised, so games are matched by their cards.
    const alike = saved.summaries((one) => one.cards === game.cards);
    const named = [summaryOf(game), ...alike].map((one) => ({ ...one, deal: game.cards }));
    const [{ helped }] = flagSeenCards(named.slice(0, 1), named);
    const { deal, cards, rules } = game;
    return { deal, cards, rules, moves: holeOf(game).moves.join(" "), helped };
  });
  return { ...termsOf(games[0]), nickname, daily: games[0].day ?? null, holes };
}

/**
 * Deal a play's cards, and refuse it if it could not have happened.
 * @template {Play} P @param {P} play @param {Engine} engine @returns {Promise<P & DealtPlay>}
 */
export async function replayed(play, engine) {
  const { rules, decks, daily } = play;
  /** @type {Line[]} */
  const holes = [];
  for (const { deal, cards = "", moves, helped } of play.holes) {
    const dealt = deal ? (await engine.shuffled(deal, decks)).join(" ") : cards;
    holes.push({ deal, cards: dealt, rules, moves, helped });
  }
  const deals = holes.flatMap(({ deal }) => deal ?? []);
  const isOneDeckHole = holes.length === 1 && decks === 1;
  const level = levelOf({ daily, deal: deals[0] });
  const isItsDay =
    !daily || (isDay(daily) && deals[0] === (await dailyDeal(daily, rules, engine, level)));
  try {
    require(isItsDay && (isOneDeckHole || (!daily && deals.length === holes.length)), "bad_deal");
    if (holes.length > 1) checkDeals(deals);
    for (const hole of holes) along(startOf(hole), split(hole.moves));
  } catch (error) {
    throw error instanceof GolfError ? new GolfError("bad_challenge") : error;
  }
  return { ...play, holes };
}

/** Each hole's result. Scoring only counts cards, so the table can show it without dealing them. @param {Play} play */
export function talliesOf({ decks, scoring, holes }) {
  const { columns, height, stock } = LAYOUTS[decks - 1];
  return holes.map((hole) => {
    const moves = split(hole.moves);
    const draws = sum(moves, (move) => move === DRAW);
    const left = Array(columns * height - (moves.length - draws)).fill("");
    const end = { columns: [left], stock: Array(stock - draws).fill("") };
    return tally(scoring, /** @type {Position} */ (end), moves);
  });
}

/** @param {Play} play */
export const totalOf = (play) => sum(talliesOf(play), Number);

/** @param {Play} play */
export const isAided = ({ holes }) => holes.some(({ helped }) => helped);

/**
 * Start a game or a round of a challenge's cards, or return to one that is open.
 * @param {SavedGames} saved @param {DealtPlay} play @param {number} utcOffset @param {number} now
 * @param {Chance} chance @param {Engine} engine @returns {Promise<Outcome>}
 */
export async function takeUp(saved, play, utcOffset, now, chance, engine) {
  const [{ daily, decks, holes }, terms] = [play, termsOf(play)];
  const [{ deal, cards }] = holes;
  if (!deal) {
    // A hole of someone else's league can only be played as practice.
    const best = await engine.bestScore(startOf(holes[0]));
    const game = { id: chance.id(), deal, ...terms, started_at: now, cards, log: "", best };
    return played({ ...game, kind: "practice" });
  }
  if (holes.length > 1) {
    // The link does not hold the round's grade. Starting the round checks this guess on every hole.
    const found = await gradeOf(deal, play, engine);
    const grade = LEVELS.slice(0, decks > 1 ? 1 : undefined).find((one) => one === found);
    const deals = holes.flatMap((hole) => hole.deal ?? []);
    const round = { ...terms, resume: true, deals, grade, winnable_only: true };
    return startRound(saved, round, now, chance, engine);
  }
  const asked = daily
    ? { daily, grade: levelOf({ daily, deal }), utc_offset: utcOffset }
    : { deal };
  return startGame(saved, { ...terms, resume: true, ...asked }, now, chance, engine);
}
