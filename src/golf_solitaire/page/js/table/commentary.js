// What the table says: the message that stands under the cards, and each move to a screen reader.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
/** @import {T} from "../ui/language.js" */
import { sum } from "../club/builtins.js";
import { talliesOf } from "../club/friends/challenge.js";
import { challengeFor } from "../device/challenges.js";
import { sentences } from "../ui/language.js";
import { friendName, inScoringOf, oddsInWords, sayMove } from "../ui/names.js";
import { sayReason } from "../ui/reasons.js";
import { wanted } from "../ui/refusals.js";

/** The move, and why. @param {T} t @param {Game} game with a hint */
export function sayHint(t, { hint, columns }) {
  if (!hint) return "";
  const move = sayMove(t, "advise", columns, hint.move);
  const { reason } = hint;
  const advice = sentences(
    move,
    reason?.kind === "run" ? t("hint.run") : reason && sayReason(t, reason),
  );
  if (hint.code === "only_move") return sentences(advice, t("hint.onlyMove"));
  if (hint.adviser === "caddie") {
    const [pick, ...rest] = hint.choices.map(({ win }) => Math.round((win ?? 0) * 100));
    const isBolder = rest.some((wins) => wins > pick);
    // With several choices, each shows its own chance.
    const [chance] = rest.length ? [] : oddsInWords(t, hint.choices[0], hint);
    return sentences(advice, chance, isBolder && t("odds.aim"));
  }
  const outlook = hint.winnable === false ? "hint.lost" : "hint.noWinFound";
  const why = hint.code.startsWith("draw_") ? t(`hint.${hint.code}`) : advice;
  return sentences(!hint.winnable && t(outlook), why);
}

/** What a player should know of this game. @param {App} app @param {Game} game */
export function remark(app, game) {
  const { t } = app;
  if (game.league) return game.moves ? "" : t("league.oneTry");
  const duel = challengeFor(app.profile, game.family);
  if (duel && !duel.ours) {
    const tallies = talliesOf(duel.theirs);
    const [score, total] = [tallies[(game.hole ?? 1) - 1], sum(tallies, Number)];
    const key = tallies.length > 1 ? "challenge.toBeatInRound" : "challenge.toBeatOnHole";
    const name = friendName(t, duel.theirs.nickname);
    return inScoringOf(t, t(key, { name, score, total }), duel, game);
  }
  if (game.by_number && game.winnable === false) return t("message.unwinnable");
  if (game.kind === "practice")
    return t(isRehearsal(app, game) ? "message.rehearsal" : "message.practice");
  if (game.moves) return "";
  if (game.by_number && game.winnable === null) return t("message.unsolved");
  if (game.daily && !game.counts_for_streak) return t("message.otherDay");
  return "";
}

/** The rules in a line, until the first move. @param {T} t @param {Game} game */
export function firstTip(t, game) {
  if (game.moves) return "";
  if (!game.playable.length) return t("message.firstDraw");
  return t("message.firstPlay", { ranks: wanted(game), waste: game.waste });
}

/** Whether practice would cost a game in progress its claim to be unaided. @param {App} app @param {Game} practice */
function isRehearsal(app, { deal, decks }) {
  const same = app.saved.summaries((game) => game.deal === deal && game.decks === decks);
  return same.some((game) => game.kind !== "practice" && game.status === "playing" && !game.helped);
}

/** @param {T} t @param {Game} game which has just come to the table */
export function sayWelcome(t, game) {
  const { hole, deal } = game;
  const name = hole ? t("spoken.hole", { hole }) : deal && t("spoken.deal", { deal });
  return sentences(name, situation(t, game));
}

/** @param {T} t @param {Game} game @param {number} made how many moves it has gained, or lost */
export function sayChange(t, game, made) {
  if (made < 0) return sentences(t("spoken.undone"), situation(t, game));
  const key = game.moves.endsWith("d") ? "spoken.drew" : "spoken.played";
  return sentences(t(key, { card: game.waste, count: game.stock }), whatFits(t, game));
}

/** @param {App} app @param {Game} game */
export function sayTable(app, game) {
  const { t } = app;
  const { scoring, tally, run, stock } = game;
  return sentences(
    situation(t, game),
    !app.settings.calm && t(`spoken.tally.${scoring}`, { tally, run }),
    t("spoken.inStock", { count: stock }),
  );
}

/** @param {T} t @param {Game} game */
const situation = (t, game) =>
  sentences(t("spoken.waste", { card: game.waste }), whatFits(t, game));

/** @param {T} t @param {Game} game */
function whatFits(t, { playable, status }) {
  if (status === "won") return t("why.clears");
  if (!playable.length) return t("spoken.nothingFits");
  if (playable.length > 1) return t("spoken.columnsFit", { columns: playable });
  return t("spoken.columnFits", { column: playable[0] });
}
