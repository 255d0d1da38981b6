// Grades the games that were not dealt by grade. Grading is slow, so it runs after a game is shown.

/** @import {Game} from "../club/play/game.js" */
/** @import {Engine} from "./analyst/analyst.js" */
/** @import {Profile} from "./profile/profile.js" */
import { startOf } from "../club/play/game.js";

/** How far back games that came without a grade are given one. */
export const GRADED_GAMES = 300;

/** @param {Profile} profile @param {Game[]} games @param {Engine} engine */
export async function gradeGames(profile, games, engine) {
  for (const game of games.filter(({ grade }) => !grade)) {
    const grade = await engine.grade(startOf(game));
    const now = profile.saved.games.get(game.id);
    if (now?.cards === game.cards && !now.grade)
      void profile.commit({ games: [{ ...now, grade }] });
  }
}
