// What a game bears on: a friend's challenge, a round, and whether it is time to move up.

/** @import {App} from "../app/app.js" */
/** @import {Scorecard} from "../club/play/rounds.js" */
/** @import {Game} from "../device/sessions/session.js" */
import { sum } from "../club/builtins.js";
import { flagSeenCards } from "../club/history/records.js";
import { challengeFor } from "../device/challenges.js";
import { HOLES } from "../facts.js";
import { inScoringOf, sayWinner } from "../ui/names.js";

const WINS_TO_MOVE_UP = 3;
/** @type {Record<string, "medium" | "hard" | undefined>} */
const NEXT_GRADE = { easy: "medium", medium: "hard" };

/** The id of the unfinished round whose hole this game practises. @param {App} app @param {Game} game */
export function roundPractised({ saved }, { kind, deal }) {
  if (kind !== "practice") return undefined;
  const isOpen = (/** @type {Scorecard} */ { status, holes }) =>
    status === "playing" || (status === "finished" && holes[HOLES - 1].is_open);
  const cards = saved.scorecards().filter(isOpen);
  return cards.find(({ holes }) => holes.some((hole) => hole.deal === deal))?.round.id;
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
