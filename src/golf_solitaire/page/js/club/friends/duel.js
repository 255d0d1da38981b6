// Which two plays a challenge link compares, and which of them is the player's.
//
// A reply holds both plays and the terms, so everyone who opens it sees the same scores. Only a
// challenge that has no reply yet is compared with one of the player's own games.

/** @import {Challenge, Play} from "./challenge-link.js" */
/** @import {SavedGames} from "../history/saved.js" */
import { sorted } from "../builtins.js";
import { summaryOf } from "../play/game.js";
import { challengeOf, gamesOf, stateOf } from "./challenge.js";
import { cardsKey, writeChallenge } from "./challenge-link.js";

/**
 * @typedef {{link: string, game: string, challenge: Challenge}} Sent
 *
 * @typedef {object} Duel
 * @property {"invited" | "challenger" | "onlooker"} role The player's.
 * @property {Play} theirs For an onlooker, the reply.
 * @property {Play} [ours] For an onlooker, the challenge. Absent until the player has a result.
 * @property {string} [game] The id of the player's hole or round, which may still be in play.
 * @property {boolean} isSent Whether `ours` was sent, and so can no longer change.
 */

/**
 * Answers nothing for a challenge that the player sent.
 * @param {SavedGames} saved @param {Sent[]} sent by the player, the latest first
 * @param {Challenge} challenge @returns {Duel | undefined}
 */
export function duelOf(saved, sent, { replyTo, ...play }) {
  /** @param {Challenge} challenge */
  const asSent = (challenge) => {
    const link = writeChallenge(challenge);
    return sent.find((one) => one.link === link);
  };
  const own = asSent({ ...play, replyTo });
  if (replyTo) {
    if (own) return { role: "invited", ours: play, theirs: replyTo, game: own.game, isSent: true };
    const game = asSent(replyTo)?.game;
    const role = game ? "challenger" : "onlooker";
    return { role, ours: replyTo, theirs: play, game, isSent: true };
  }
  if (own) return undefined;

  // If both friends sent a challenge, each link must show the results that they sent.
  const [link, cards] = [writeChallenge(play), cardsKey(play)];
  const alike = sent.filter(({ challenge }) => cardsKey(challenge) === cards);
  const reply = alike.find(
    ({ challenge: { replyTo } }) => replyTo && writeChallenge(replyTo) === link,
  );
  const answer = reply ?? alike.at(0);
  const game = answer?.game ?? triesOf(saved, play).at(0);
  const isOver = game && stateOf(saved, game) === "finished";
  const holes = answer?.challenge.holes ?? (isOver && challengeOf(saved, game, "").holes);
  const ours = holes ? { ...play, nickname: "", holes } : undefined;
  return { role: "invited", ours, theirs: play, game, isSent: Boolean(answer) };
}

/**
 * The ids of the player's holes or rounds of a play's cards. Those that ended come first, the
 * earliest first, since a later one knew the cards. Then come the rest, the last touched first.
 * @param {SavedGames} saved @param {Play} play
 */
export function triesOf(saved, play) {
  const [cards, [first, second]] = [cardsKey(play), play.holes];
  const ids = saved
    .latestFirst()
    .filter((game) => game.deal === first.deal && !game.fork_of)
    // Practice counts for nothing, but is the only way to play the hole of someone else's league.
    .filter((game) => game.kind !== "practice" || !game.deal)
    .flatMap((game) => (second ? (game.round_id ?? []) : game.id))
    .filter((id) => cardsKeyOf(saved, id) === cards && stateOf(saved, id));
  return sorted(ids, (id) => {
    const last = gamesOf(saved, id).at(play.holes.length - 1);
    return (last && summaryOf(last).first?.at) ?? Infinity;
  });
}

/** The `cardsKey` of the player's hole or round. @param {SavedGames} saved @param {string} id */
export function cardsKeyOf(saved, id) {
  const [round, game] = [saved.rounds.get(id), saved.games.get(id)];
  if (round) return cardsKey({ ...round, holes: round.deals.map((deal) => ({ deal })) });
  return game && cardsKey({ ...game, holes: [game] });
}
