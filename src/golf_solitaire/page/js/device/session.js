// The game on this tab's table, and the hint on show.

/** @import {Game as Stored} from "../club/play/game.js" */
/** @import {Hint} from "../club/play/hints.js" */
/** @import {GameView} from "../club/views.js" */
/** @import {League, SealedHole} from "./sealed.js" */
import * as commands from "../club/commands.js";
import { familyOf, holeOf } from "../club/play/game.js";
import { caddieHint, solverHint } from "../club/play/hints.js";
import { actionsOf } from "../club/play/log.js";
import { gameView } from "../club/views.js";
import { GolfError } from "../game/errors.js";
import { isMove } from "../game/position.js";
import { keep, profile, SITE, settings, watchSettings } from "./device.js";
import { engine, hasArrived, Thinker, warmUp } from "./engine.js";

/**
 * @typedef {GameView & {
 *   hint: Hint | null, thinking: boolean,
 *   sealed?: {league: League, isSlow: boolean, isPaused: boolean},
 * }} Game
 */

export const events = {
  show: (/** @type {Game} */ _game) => {},
  refused: (/** @type {string} */ _action, /** @type {GolfError} */ _reason) => {},
  /** The game was played on differently elsewhere, and that play counts. */
  parted: () => {},
  vanished: () => /** @type {unknown} */ (null),
  /** A sealed hole went on without the player's last move: it had ended, or was played elsewhere. */
  overtaken: (/** @type {boolean} */ _hasEnded) => {},
};

const caddie = new Thinker();

/** @type {Stored | null} */
let stored = null;
/** @type {SealedHole | null} In place of a stored game. */
let sealed = null;
/** @type {Game | null} */
let shown = null;
/** The hint for a position, or null while it is being thought of. */
let advice = { question: "", hint: /** @type {Hint | null} */ (null) };

/** The game and version at which a hint was asked before the engine had arrived. */
let awaitsEngine = "";

export const current = () => shown;

/** The game that this tab had before it was reloaded. */
export function remembered() {
  try {
    return sessionStorage.getItem(SITE);
  } catch {
    return null;
  }
}

/** Put a game on the table. @param {Stored} game */
export function open(game) {
  [stored, sealed] = [profile.saved.games.get(game.id) ?? game, null];
  arrive(game.id);
}

/** Put a league's hole on the table. @param {SealedHole} hole */
export function seat(hole) {
  [stored, sealed] = [null, hole];
  arrive(hole.address);
}

/** @param {SealedHole} hole */
export const isSeated = (hole) => sealed === hole;

/** Leave the table to another game. @param {GolfError} [reason] to be told afterwards */
export async function unseat(reason) {
  stored = sealed = shown = null;
  await events.vanished();
  if (reason) throw reason;
}

/** @param {string} address what a reload comes back to */
function arrive(address) {
  try {
    sessionStorage.setItem(SITE, address);
  } catch {
    // Storage is blocked: a reload then opens the game played last.
  }
  show();
}

/** @param {string} action */
export function act(action) {
  if (!shown) return;
  if (action === "hint" && !sealed && !hasArrived) return void hintOnArrival(shown);
  try {
    if (sealed) sealed.act(action);
    else keep(commands.act(profile.saved, shown.id, action, shown.version, Date.now()));
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    events.refused(action, error);
  }
}

/** No hint is paid for while there may be no engine to give it. @param {Game} game */
async function hintOnArrival(game) {
  awaitsEngine = momentOf(game);
  show();
  const failure = await warmUp();
  const isStillWanted = shown && awaitsEngine === momentOf(shown);
  awaitsEngine = "";
  if (!isStillWanted) return;
  if (!failure) act("hint");
  show(); // A hint that was refused has drawn nothing, and the table still says "Thinking".
  if (failure) events.refused("hint", failure);
}

/** @param {GameView} game */
const momentOf = ({ id, version }) => `${id} ${version}`;

/** Draw the game again. What it says can change with the date, or with other games. */
export function show() {
  if (sealed) {
    shown = sealed.view();
    events.show(shown);
  }
  if (!stored) return;
  const view = gameView(profile.saved, stored, Date.now());
  const question = `${view.id} ${view.moves} ${settings.adviser}`;
  const isAsked = view.last_action === "hint";
  if (question !== advice.question) {
    if (caddie.isBusy) caddie.stop();
    // The caddie's longest thought is at the deal, so it starts on that unasked.
    const isWanted = isAsked || (settings.adviser === "caddie" && view.is_open && !view.moves);
    advice = { question: isWanted ? question : "", hint: null };
    if (isWanted) void think(stored, advice);
  }
  const thinking = (isAsked && !advice.hint) || awaitsEngine === momentOf(view);
  shown = { ...view, hint: isAsked ? advice.hint : null, thinking };
  events.show(shown);
}

/** @param {Stored} game @param {typeof advice} asked */
async function think(game, asked) {
  /** @param {Hint} hint */
  const give = (hint) => {
    asked.hint = hint;
    if (advice === asked && shown?.last_action === "hint") show();
  };
  const hole = holeOf(game);
  try {
    if (settings.adviser === "caddie") {
      const scores = await caddie.engine.advise(hole.position, "score");
      give(caddieHint(hole.position, scores));
      give(caddieHint(hole.position, scores, await caddie.engine.advise(hole.position, "win")));
    } else {
      const [hint, lines] = await solverHint(hole, game.lines, engine);
      const now = profile.saved.games.get(game.id);
      if (now && lines !== game.lines) keep([now, { games: [{ ...now, lines }] }]);
      give(hint);
    }
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    if (advice !== asked || !shown) return;
    asked.question = ""; // asking again is free, and starts afresh
    if (!shown.thinking) return;
    shown = { ...shown, thinking: false };
    events.show(shown);
    events.refused("hint", error);
  }
}

/** @param {Stored} game */
const movesIn = (game) => actionsOf(game.log).filter(isMove).join("");

watchSettings(show);

profile.on("change", (cause) => {
  if (sealed && cause === "switched") void unseat();
  if (!stored) return;
  const [before, game] = [stored, profile.saved.games.get(stored.id)];
  if (!game || cause === "switched") {
    void unseat();
    if (cause !== "switched") events.parted();
  } else if (game !== before) {
    stored = game;
    show();
    if (!movesIn(game).startsWith(movesIn(before))) events.parted();
  }
});

/** A tab that was asleep may have missed another's moves. */
export function catchUp() {
  void sealed?.catchUp();
  return profile.catchUp(stored ? [familyOf(stored)] : []);
}
