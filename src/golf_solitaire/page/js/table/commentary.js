// What the table says: the message that stands over the cards, and each move to a screen reader.

/** @import {Game} from "../device/session.js" */
import { sum } from "../club/builtins.js";
import { challengeFor } from "../device/challenges.js";
import { profile, settings } from "../device/device.js";
import { sentences, t } from "../ui/language.js";
import { wanted } from "../ui/refusals.js";
import { friendName, sayMove } from "../ui/words.js";
import { oddsInWords } from "./odds.js";

/** @param {Game} game with a hint */
export function sayHint({ hint, columns }) {
  if (!hint) return "";
  const advice = sayMove("advise", columns, hint.move);
  if (hint.adviser === "caddie") return sentences(advice, ...oddsInWords(hint.choices[0], hint));
  const outlook = hint.winnable === false ? "hint.lost" : "hint.noWinFound";
  const hasReason = hint.code.startsWith("draw_");
  return sentences(!hint.winnable && t(outlook), hasReason ? t(`hint.${hint.code}`) : advice);
}

/** What a player should know of this game. @param {Game} game */
export function remark(game) {
  if (game.sealed?.isSlow) return t("league.waiting");
  if (game.sealed) return game.moves ? "" : t("league.oneTry");
  const challenge = challengeFor(game);
  if (challenge) {
    const { nickname, tallies } = challenge;
    const [score, total] = [tallies[(game.hole ?? 1) - 1], sum(tallies, Number)];
    const key = tallies.length > 1 ? "challenge.toBeatInRound" : "challenge.toBeatOnHole";
    return t(key, { name: friendName(nickname), score, total });
  }
  if (game.by_number && game.winnable === false) return t("message.unwinnable");
  if (game.kind === "practice")
    return t(isRehearsal(game) ? "message.rehearsal" : "message.practice");
  if (game.moves) return "";
  if (game.by_number && game.winnable === null) return t("message.unsolved");
  if (game.daily && !game.counts_for_streak) return t("message.otherDay");
  return "";
}

/** The rules in a line, until the first move. @param {Game} game */
export function firstTip(game) {
  if (game.moves) return "";
  if (!game.playable.length) return t("message.firstDraw");
  return t("message.firstPlay", { ranks: wanted(game), waste: game.waste });
}

/** Whether practice would cost a game in progress its claim to be unaided. @param {Game} practice */
function isRehearsal({ deal, decks }) {
  const same = profile.saved.summaries((game) => game.deal === deal && game.decks === decks);
  return same.some((game) => game.kind !== "practice" && game.status === "playing" && !game.helped);
}

/** @param {Game} game which has just come to the table */
export function sayWelcome(game) {
  const { hole, deal } = game;
  const name = hole ? t("spoken.hole", { hole }) : deal && t("spoken.deal", { deal });
  return sentences(name, situation(game));
}

/** @param {Game} game @param {number} made how many moves it has gained, or lost */
export function sayChange(game, made) {
  if (made < 0) return sentences(t("spoken.undone"), situation(game));
  const key = game.moves.endsWith("d") ? "spoken.drew" : "spoken.played";
  return sentences(t(key, { card: game.waste, count: game.stock }), whatFits(game));
}

/** @param {Game} game */
export function sayTable(game) {
  const { scoring, tally, run, stock } = game;
  return sentences(
    situation(game),
    !settings.calm && t(`spoken.tally.${scoring}`, { tally, run }),
    t("spoken.inStock", { count: stock }),
  );
}

/** @param {Game} game */
const situation = (game) => sentences(t("spoken.waste", { card: game.waste }), whatFits(game));

/** @param {Game} game */
function whatFits({ playable }) {
  if (!playable.length) return t("spoken.nothingFits");
  if (playable.length > 1) return t("spoken.columnsFit", { columns: playable });
  return t("spoken.columnFits", { column: playable[0] });
}
