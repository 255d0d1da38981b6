// Totals over a player's games, kept separately for each combination of rules, decks and scoring.

/** @import {Scoring} from "../../facts.js" */
/** @import {Summary} from "../play/game.js" */
/** @import {Round, Scorecard} from "../play/rounds.js" */
/** @import {Terms} from "../settings.js" */
import { grouped, sorted, sum } from "../builtins.js";
import { scorecard } from "../play/rounds.js";
import { termsKey, termsOf } from "../settings.js";

/**
 * @typedef {ReturnType<typeof recordOf>} PlayRecord
 * @typedef {ReturnType<typeof bestRounds>[number]} BestRound
 */

/**
 * The games, with `helped` set where the player had seen the cards in one of `others` before the
 * game's last action. Rules and scoring do not matter, since they do not change the stock. A
 * league's hole has no deal number, so no other game can have shown its cards. Another copy of the
 * same game counts only if it had help, or got stuck earlier: playing on after that amounts to an undo.
 * @template {Summary} Flagged @param {Flagged[]} games @param {Summary[]} others
 */
export function flagSeenCards(games, others) {
  const cardsOf = (/** @type {Summary} */ { deal, decks }) => `${deal} ${decks}`;
  const looks = grouped(
    others.filter(({ exposed_at, deal }) => exposed_at !== null && deal),
    cardsOf,
  );
  return games.map((game) => {
    const knewTheCards = looks
      .get(cardsOf(game))
      ?.some(({ family, exposed_at, status, played_at, helped }) =>
        family === game.family
          ? helped || (status === "stuck" && played_at < game.played_at)
          : Number(exposed_at) < game.played_at,
      );
    return knewTheCards ? { ...game, helped: true } : game;
  });
}

/**
 * From all of a player's games: a record for each set of terms, the most played first.
 * @param {Summary[]} games @param {string} [grade] the only one to count
 */
export function records(games, grade) {
  const counted = games.filter((game) => game.counts && (!grade || game.grade === grade));
  const byTerms = grouped(flagSeenCards(counted, games), termsKey);
  return sorted(byTerms, ([terms, group]) => [-group.length, terms]).map(([, group]) =>
    recordOf(group),
  );
}

/** Games to come back to: those begun, and the holes that rounds are waiting on. */
export const unfinished = (/** @type {Summary[]} */ openGames) =>
  openGames.filter((game) => game.begun || game.round);

/** Each round with its holes, the last played first. @param {Iterable<Round>} rounds @param {Summary[]} games */
export function scorecards(rounds, games) {
  const holes = grouped(games, ({ round }) => round);
  const cards = Array.from(rounds, (round) =>
    scorecard(
      round,
      sorted(holes.get(round.id) ?? [], ({ hole }) => hole ?? 0),
    ),
  );
  return sorted(cards, (card) => [-card.played_at, card.round.id]);
}

/**
 * A key that is equal for rounds whose totals can be compared.
 * @param {Terms & {winnable_only: boolean, grade?: string | null}} round
 */
export const likeOf = (round) => `${termsKey(round)} ${round.winnable_only} ${round.grade ?? ""}`;

/** The best finished round of each comparable kind. The earliest wins a tie. */
export function bestRounds(/** @type {Scorecard[]} */ cards) {
  const finished = cards.filter(({ status, round }) => status === "finished" && !round.fork_of);
  const ranked = sorted(finished, ({ round, total }) => [
    ...[badness(round.scoring, total), round.started_at, round.id],
  ]);
  return Array.from(
    grouped(ranked, ({ round }) => likeOf(round)).values(),
    ([{ round, total }]) => ({
      id: round.id,
      ...termsOf(round),
      winnable_only: round.winnable_only,
      grade: round.grade ?? null,
      total,
    }),
  );
}

/** @param {Scoring} scoring @param {number} tally */
const badness = (scoring, tally) => (scoring === "points" ? -tally : tally);

/** @param {Summary[]} games on the same terms */
function recordOf(games) {
  const tallies = grouped(games, ({ tally }) => tally);
  const wins = games.filter(({ status }) => status === "won");
  return {
    ...termsOf(games[0]),
    played: games.length,
    won: wins.length,
    won_unaided: sum(wins, ({ helped }) => !helped),
    mean: sum(games, ({ tally }) => tally) / games.length,
    best: sorted(tallies.keys(), (tally) => badness(games[0].scoring, tally))[0],
    longest_run: games.reduce((longest, game) => Math.max(longest, game.longest_run), 0),
    games_by_tally: Object.fromEntries([...tallies].map(([tally, alike]) => [tally, alike.length])),
  };
}
