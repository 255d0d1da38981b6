// What a result is worth: against par, the caddie or a friend, and whether it is time to move up.

/** @import {Game} from "../device/session.js" */
import { sum } from "../club/builtins.js";
import { judged } from "../club/history/records.js";
import { HOLES, PAR_PER_HOLE } from "../club/play/rounds.js";
import { challengeFor } from "../device/challenges.js";
import { profile, settings } from "../device/device.js";
import { t } from "../ui/language.js";
import { sayWinner } from "../ui/words.js";

/** Golf's words for a score, from four under par to three over. */
const NAMES = ["condor", "albatross", "eagle", "birdie", "level", "bogey", "double", "triple"];
const WINS_TO_MOVE_UP = 3;
/** @type {Record<string, "medium" | "hard" | undefined>} */
const NEXT_GRADE = { easy: "medium", medium: "hard" };

/** Points have no par. @param {Game} game */
export function sayPar({ score, scoring }) {
  if (scoring === "points") return "";
  const over = (scoring === "cards" ? Math.max(score, 0) : score) - PAR_PER_HOLE;
  const name = NAMES[over + 4];
  return name
    ? t(`par.${name}`)
    : t(over < 0 ? "par.under" : "par.over", { count: Math.abs(over) });
}

/** @param {Game} game @param {number} theirs in golf strokes */
export function sayCaddie({ score, scoring }, theirs) {
  const count = Math.abs(score - theirs);
  const outcome = ["ahead", "tied", "behind"][Math.sign(score - theirs) + 1];
  const key = scoring === "golf" ? "rival.scored" : "rival.scoredInStrokes";
  return [t(`rival.${outcome}`, { count }), t(key, { score: theirs })];
}

/** Who has won the challenge that a game answers, unless holes remain. @param {Game} game */
export function sayChallenge(game) {
  const challenge = challengeFor(game);
  if (!challenge || (game.hole ?? HOLES) < HOLES) return "";
  const ours = game.round ? profile.saved.scorecard(game.round).total : game.tally;
  return sayWinner(ours, sum(challenge.tallies, Number), game.scoring, challenge.nickname);
}

/** The grade to offer, at every third unaided win of the one that is set. @param {Game} game */
export function nextGrade({ kind, status, helped, grade, rules, decks }) {
  const isAtTheirGrade = grade === settings.grade && settings.winnable_only && decks === 1;
  if (kind !== "casual" || status !== "won" || helped || !isAtTheirGrade) return undefined;
  const games = profile.saved.summaries();
  const wins = games.filter(
    (one) => one.counts && one.status === "won" && one.grade === grade && one.rules === rules,
  );
  const unaided = sum(judged(wins, games), (win) => !win.helped);
  return unaided % WINS_TO_MOVE_UP ? undefined : NEXT_GRADE[grade];
}
