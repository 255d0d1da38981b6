// Why something that the player asked for was not done.

/** @import {Game} from "../device/sessions/session.js" */
/** @import {GolfError} from "../game/errors.js" */
/** @import {T} from "./language.js" */
import { isMove } from "../game/position.js";
import { dayName } from "./names.js";

/** @typedef {Pick<Game, "columns" | "waste" | "stock" | "playable" | "takes">} Cards */

/** @param {T} t @param {GolfError} error */
export function sayError(t, { code, facts }) {
  if (code === "day_not_begun") return t("error.day_not_begun", { day: dayName(t, facts.day) });
  return t.has(`error.${code}`) ? t(`error.${code}`, facts) : t("error.other", { code });
}

/** The ranks that go on the waste. @param {Cards} game */
export const wanted = (game) => [...game.takes[game.waste[0]]];

/**
 * The reason in words, or null if the action is allowed.
 * @param {T} t @param {Game} game which is open @param {string} action
 */
export function whyNot(t, game, action) {
  if (action === "resign") return null;
  if (game.league && !isMove(action)) return t("league.oneTry");
  if (action.startsWith("redo")) return game.redo ? null : t("refusal.redo");
  if (action.startsWith("undo")) return game.moves ? null : t("refusal.undo");
  if (action === "restart") return game.moves ? null : t("refusal.restart");
  if (action === "hint") {
    if (game.status === "stuck") return t("refusal.hintWhenStuck");
    return game.can_afford_hint ? null : t("refusal.hint");
  }
  return whyNotMove(t, game, action);
}

/** @param {T} t @param {Cards} game @param {string} move */
export function whyNotMove(t, game, move) {
  if (move === "d") return game.stock ? null : t("refusal.draw");
  const column = Number(move);
  if (game.playable.includes(column)) return null;
  if (column > game.columns.length) return t("refusal.noColumn", { column });
  if (!game.columns[column - 1].length) return t("refusal.emptyColumn", { column });
  const [ranks, waste] = [wanted(game), game.waste];
  return ranks.length ? t("refusal.only", { ranks, waste }) : t("refusal.nothing", { waste });
}
