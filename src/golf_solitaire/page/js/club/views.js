// What a player is shown, field for field as the HTTP API shows it. No view holds the stock's order.

import { RANKS, RULES, TAKES } from "../facts.js";
/** @import {Game, Summary} from "./play/game.js" */
/** @import {Hole} from "./play/hole.js" */
/** @import {Scorecard} from "./play/rounds.js" */
/** @import {SavedGames} from "./history/saved.js" */
import { DRAW, legalMoves } from "../game/position.js";
import { runs } from "../game/scoring.js";
import { sum } from "./builtins.js";
import { bestRounds, flagSeenCards, likeOf } from "./history/records.js";
import {
  backdated,
  bestOfEachDay,
  countsForStreak,
  levelOf,
  localDay,
  streak,
} from "./play/daily.js";
import { holeOf, summaryOf } from "./play/game.js";
import { actionsOf } from "./play/log.js";
import { termsOf } from "./settings.js";

/**
 * @typedef {ReturnType<typeof gameSummaries>[number]} GameSummary
 * @typedef {ReturnType<typeof gameView>} GameView
 * @typedef {ReturnType<typeof roundViews>[number]} RoundView
 */

/** @param {SavedGames} saved @param {Summary[]} games @param {number} now */
export function gameSummaries(saved, games, now) {
  const deals = new Set(games.map(({ deal }) => deal));
  const others = saved.summaries(({ deal }) => deals.has(deal));
  return backdated(flagSeenCards(games, others), others).map((game) => ({
    ...game,
    daily_level: levelOf(game) ?? null,
    counts_for_streak: countsForStreak(game, now),
  }));
}

/** The cards as they lie. @param {Hole} hole @param {boolean} isOpen */
export function holeView(hole, isOpen) {
  const { columns, waste, stock, rules } = hole.position;
  const legal = isOpen ? legalMoves(hole.position) : [];
  return {
    columns,
    waste,
    /** The whole waste: the first card, then one for each move. */
    pile: hole.positions.map((position) => position.waste),
    stock: stock.length,
    unseen: Object.fromEntries(RANKS.map((rank) => [rank, sum(stock, (card) => card[0] === rank)])),
    playable: legal.filter((move) => move !== DRAW).map(Number),
    takes: TAKES[rules],
    run: runs(hole.moves).at(-1) ?? 0,
    moves: hole.moves.join(" "),
    redo: hole.undone.toReversed().join(" "),
  };
}

/** @param {SavedGames} saved @param {Game} game @param {number} now */
export function gameView(saved, game, now) {
  const [summary] = gameSummaries(saved, [summaryOf(game)], now);
  const [hole, actions] = [holeOf(game), actionsOf(game.log)];
  return {
    ...summary,
    ...holeView(hole, summary.is_open),
    version: actions.length,
    last_action: actions.at(-1) ?? null,
    hints_left: hole.hintsLeft,
    can_afford_hint: hole.canAffordHint,
    /** From the start; null if the solver cannot tell. */
    winnable: game.best <= 0 || (game.decks === 1 ? false : null),
    by_number: game.by_number ?? false,
  };
}

/** @param {SavedGames} saved @param {Scorecard[]} cards @param {number} now */
export function roundViews(saved, cards, now) {
  const bests = bestRounds(saved.scorecards());
  return cards.map(({ round, holes, ...standing }) => {
    const dealt = gameSummaries(saved, holes, now);
    const best = bests.find((one) => likeOf(one) === likeOf(round));
    return {
      id: round.id,
      ...termsOf(round),
      winnable_only: round.winnable_only,
      grade: round.grade ?? null,
      fork_of: round.fork_of ?? null,
      holes: round.deals.map((deal, n) => ({ number: n + 1, deal, game: dealt.at(n) ?? null })),
      ...standing,
      best_total: best?.total ?? null,
      is_best: best?.id === round.id,
    };
  });
}

/** @param {SavedGames} saved @param {number} now @param {number} utcOffset @param {string} [month] */
export function calendar(saved, now, utcOffset, month) {
  const today = localDay(now, utcOffset);
  const dailies = saved.summaries(({ kind }) => kind === "daily");
  const games = backdated(dailies, dailies);
  const streaks = RULES.map((rules) => {
    const under = games.filter((game) => game.rules === rules);
    return { rules, ...streak(under, today, now) };
  });
  return {
    today,
    streaks: streaks.filter(({ best }) => best),
    days: gameSummaries(saved, bestOfEachDay(games, month ?? today.slice(0, 7), now), now),
  };
}
