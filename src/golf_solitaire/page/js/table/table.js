// The table: shows the session's game, and passes the player's input to it.

import { roundViews } from "../club/views.js";
import { profile, settings, watchSettings } from "../device/device.js";
import { caddieScore } from "../device/rival.js";
import * as session from "../device/session.js";
/** @import {Game} from "../device/session.js" */
/** @import {GolfError} from "../game/errors.js" */
/** @import {Message} from "../ui/messages.js" */
import { split } from "../game/position.js";
import { act } from "../navigation.js";
import { open } from "../screens/open.js";
import { byId } from "../ui/dom.js";
import { t, watchLanguage } from "../ui/language.js";
import { announce, notify, repeatMessage, setMessage } from "../ui/messages.js";
import { sayError, whyNot } from "../ui/refusals.js";
import { standing } from "../ui/words.js";
import { Board, CELEBRATION_MS, prefersStillness } from "./board.js";
import { firstTip, remark, sayChange, sayHint, sayTable, sayWelcome } from "./commentary.js";
import { showCounters } from "./counters.js";
import { endGuide, followGuide, prompt } from "./guide.js";
import { listenToKeys } from "./keys.js";
import { closeOdds, oddsAreOpen, openOdds } from "./odds.js";
import {
  dismissResult,
  hideResult,
  recallResult,
  resultIsDismissed,
  showResult,
  watchResult,
} from "./result.js";
import { sounds } from "./sound.js";
import { describeColumn, Targets } from "./targets.js";

// The caddie plays the same cards while the player thinks, and so has a score when they finish.
const RIVAL_PAUSE_MS = 1500;

const board = new Board(byId("board"));
const targets = new Targets(board, act);

/** @type {Game | null} */
let shown = null;
let wasOver = false;
let rivalTimer = 0;
/** @type {{id: string, moves: number} | null} The last restart, until the game moves on. */
let restart = null;

export function setUpTable() {
  Object.assign(session.events, { show, refused });
  for (const action of ["undo", "redo", "restart", "hint"])
    byId(action).onclick = () => command(action);
  listenToKeys({
    act: command,
    readColumn,
    readTable: () => shown && announce(sayTable(shown)),
    listShortcuts: open.shortcuts,
  });
  // Before the keys are heard, or the one that wins would end its own celebration.
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => wasOver && board.skipFlourish(), { capture: true });
  }
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || document.querySelector("dialog[open]")) return;
    closeOdds();
    dismissResult();
  });
  watchResult(showMessage);
  watchSettings(redraw);
  watchLanguage(redraw);
}

/** A button or a key. Undo takes a restart back, and a hint asked for again is said again. @param {string} action */
function command(action) {
  if (!shown) return;
  const restarted = movesRestarted(shown);
  if (action === "undo" && restarted) return act(`redo:${restarted}`);
  if (action === "hint" && shown.hint) {
    setMessage("notice", null);
    repeatMessage();
  }
  act(action);
}

/** How many moves the game had when it was restarted, if it has not moved since. @param {Game} game */
function movesRestarted(game) {
  if (game.moves) return 0;
  if (restart?.id === game.id) return restart.moves;
  return game.last_action === "restart" ? split(game.redo).length : 0;
}

/** @param {number} column */
function readColumn(column) {
  if (!shown) return;
  announce(
    shown.columns[column - 1]
      ? describeColumn(shown, column)
      : (whyNot(shown, String(column)) ?? ""),
  );
}

function redraw() {
  if (!shown || !session.current()) return;
  showCounters(shown, movesRestarted(shown) > 0);
  targets.show(shown, shown.is_open);
  showMessage();
  if (wasOver) showResult(shown, 0);
  board.show(shown, marks(shown));
  board.arrange();
}

function showMessage() {
  setMessage("standing", shown?.is_open ? standingMessage(shown) : null);
}

/** @param {Game} game */
function show(game) {
  const before = shown?.id === game.id ? shown : null;
  const over = game.status !== "playing";
  const switched = shown !== null && !before;
  shown = game;
  if (game.moves) restart = null;
  else if (before?.moves && game.last_action === "restart")
    restart = { id: game.id, moves: split(before.moves).length };
  byId("table").classList.remove("loading");
  byId("table").classList.toggle("over", over && !game.is_open);
  byId("board").ariaBusy = String(game.thinking);
  showCounters(game, movesRestarted(game) > 0);
  if (before) board.show(game, marks(game));
  else board.reset(game, marks(game));
  targets.show(game, game.is_open);

  const newHint = game.hint && (game.version !== before?.version || !before.hint);
  if (game.moves !== before?.moves || newHint) setMessage("notice", null);
  if (newHint && before) setMessage("warning", null);
  if ((game.hint?.choices.length ?? 0) < 2) closeOdds();
  else if ((newHint && before) || oddsAreOpen()) openOdds(game, act);

  if (before) narrate(before, game);
  else if (!over) welcome(game);

  const won = over && game.status === "won";
  const celebrate = won && !wasOver && before !== null;
  byId("board").classList.toggle("cleared", won);
  if (over) showResult(game, celebrate && !prefersStillness() ? CELEBRATION_MS * 0.7 : 0);
  // On the stock, Space draws and the arrows reach every column.
  else if (hideResult() || switched) targets.stock.focus({ preventScroll: true });
  showMessage();
  if (celebrate) {
    board.celebrate();
    sounds.win();
  }
  wasOver = over;
  followGuide(game);
  clearTimeout(rivalTimer);
  if (game.moves && !over && !game.sealed)
    rivalTimer = setTimeout(caddieScore, RIVAL_PAUSE_MS, profile.saved.game(game.id));
}

/** @param {Game} game */
function marks(game) {
  return {
    hinted: game.hint?.move,
    playable: settings.highlight_playable || settings.guided ? game.playable : [],
  };
}

/** @param {Game} game @returns {Message | null} */
function standingMessage(game) {
  /** The button is about to go, so the focus moves to the stock. @param {string} action */
  const doing = (action) => () => {
    targets.stock.focus();
    command(action);
  };
  const { hint } = game;
  if (game.status === "stuck") {
    const text = t("message.stuck", { waste: game.waste });
    return resultIsDismissed()
      ? { text, action: { label: t("message.showResult"), run: recallResult } }
      : { text };
  }
  if (game.sealed?.isPaused) {
    const action = { label: t("sheet.retry"), run: session.catchUp };
    return { text: t("league.paused"), action };
  }
  if (game.thinking && !game.sealed) return { text: t("hint.thinking") };
  if (hint?.undo_to_win) {
    return {
      text: sayHint(game),
      action: { label: t("message.undoToWin"), run: doing(`undo:${hint.undo_to_win}`) },
    };
  }
  if (hint && hint.choices.length > 1) {
    return {
      text: sayHint(game),
      action: { label: t("message.allOdds"), run: () => openOdds(game, act)?.focus() },
    };
  }
  if (hint) return { text: sayHint(game) };
  if (movesRestarted(game)) {
    return {
      text: t("message.restarted"),
      action: { label: t("message.undoRestart"), run: doing("undo") },
    };
  }
  const [news, next] = [remark(game), prompt(game)];
  if (news || !next) return { text: news || firstTip(game) };
  const skip = () => {
    targets.stock.focus();
    endGuide();
  };
  return { text: next, action: { label: t("guide.skip"), run: skip } };
}

/** @param {Game} game */
function welcome(game) {
  if (!game.moves) board.deal();
  if (game.round && game.hole !== 1 && !game.moves) {
    const [round] = roundViews(profile.saved, [profile.saved.scorecard(game.round)], Date.now());
    notify(t("result.round", { standing: standing(round) }));
  }
  announce(sayWelcome(game));
}

/** Sound and speech for what changed. @param {Game} before @param {Game} game */
function narrate(before, game) {
  const made = split(game.moves).length - split(before.moves).length;
  const drew = game.moves.endsWith("d");
  if (made < 0) sounds.undo();
  else if (made > 0 && drew) sounds.draw();
  else if (made > 0) sounds.play(game.run);

  if (made) announce(sayChange(game, made));
}

/** @param {string} action @param {GolfError} error */
function refused(action, error) {
  if (!shown?.is_open) return; // a last tap or two after the end
  notify(whyNot(shown, action) ?? sayError(error));
  sounds.refuse();
  const shake = { translate: ["0", "-4px", "4px", "-3px", "0"] };
  if (!prefersStillness()) board.cardFor(action)?.animate(shake, 240);
}
