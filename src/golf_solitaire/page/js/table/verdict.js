// What a result is worth: against par or a friend, and whether it is time to move up.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
/** @import {T} from "../ui/language.js" */
import { sum } from "../club/builtins.js";
import { flagSeenCards } from "../club/history/records.js";
import { challengeFor } from "../device/challenges.js";
import { HOLES, PAR_PER_HOLE } from "../facts.js";
import { inScoringOf, sayWinner } from "../ui/names.js";

/** Golf's words for a score, from four under par to three over. */
const NAMES = ["condor", "albatross", "eagle", "birdie", "level", "bogey", "double", "triple"];
const WINS_TO_MOVE_UP = 3;
/** @type {Record<string, "medium" | "hard" | undefined>} */
const NEXT_GRADE = { easy: "medium", medium: "hard" };

/** Points have no par, and nor has a deal that may have been entered half played. @param {T} t @param {Game} game */
export function sayPar(t, { score, scoring, own }) {
  if (scoring === "points" || own) return "";
  const over = (scoring === "cards" ? Math.max(score, 0) : score) - PAR_PER_HOLE;
  const name = NAMES[over + 4];
  return name
    ? t(`par.${name}`)
    : t(over < 0 ? "par.under" : "par.over", { count: Math.abs(over) });
}

/** Who has won the challenge that a game answers, unless holes remain. @param {App} app @param {Game} game */
export function sayChallenge(app, game) {
  const duel = challengeFor(app.profile, game.family);
  if (!duel?.ours || (game.hole ?? HOLES) < HOLES) return "";
  return inScoringOf(app.t, sayWinner(app.t, duel), duel, game);
}

/** The grade to offer, at every third unaided win of the one that is set. @param {App} app @param {Game} game */
export function nextGrade(app, { kind, status, helped, grade, rules, decks }) {
  const isAtTheirGrade = grade === app.settings.grade && app.settings.winnable_only && decks === 1;
  if (kind !== "casual" || status !== "won" || helped || !isAtTheirGrade) return undefined;
  const games = app.saved.summaries();
  const wins = games.filter(
    (one) => one.counts && one.status === "won" && one.grade === grade && one.rules === rules,
  );
  const unaided = sum(flagSeenCards(wins, games), (win) => !win.helped);
  return unaided % WINS_TO_MOVE_UP ? undefined : NEXT_GRADE[app.settings.grade];
}
