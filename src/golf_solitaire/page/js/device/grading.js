// Grades the games that were not dealt by grade. That takes a moment each, so it follows play.

/** @import {Grade} from "../club/settings.js" */
/** @import {Rules} from "../game/rules.js" */
import { dailyDeal } from "../club/play/daily.js";
import { gradeOf } from "../club/play/dealer.js";
import { startOf } from "../club/play/game.js";
import { GolfError } from "../game/errors.js";
import { profile } from "./device.js";
import { engine } from "./engine.js";

const LATEST_GAMES = 300;
// Between two games, so that a hint or a deal seldom has to wait its turn.
const PAUSE_MS = 500;

let isAtWork = false;
/** @type {Record<string, Grade>} */
const days = {};

/** @param {string} day @param {Rules} rules */
export async function gradeOfDay(day, rules) {
  const key = `${day} ${rules}`;
  days[key] ??= await gradeOf(await dailyDeal(day, rules, engine), { rules, decks: 1 }, engine);
  return days[key];
}

export async function gradeGames() {
  if (isAtWork) return;
  isAtWork = true;
  try {
    for (let game = ungraded(); game; game = ungraded()) {
      const grade = await engine.grade(startOf(game));
      const now = profile.saved.games.get(game.id);
      if (now?.cards === game.cards) void profile.commit({ games: [{ ...now, grade }] });
      await new Promise((done) => setTimeout(done, PAUSE_MS));
    }
  } catch (error) {
    if (!(error instanceof GolfError)) throw error; // The next deal tries again.
  } finally {
    isAtWork = false;
  }
}

const ungraded = () =>
  profile.saved
    .latestFirst()
    .slice(0, LATEST_GAMES)
    .find(({ grade }) => !grade);
