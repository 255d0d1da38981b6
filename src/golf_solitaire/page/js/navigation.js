// Moving from one game to another. Only a new deal or resigning ends a game; all else keeps it.

/** @import {Outcome, GameRequest} from "./club/commands.js" */
/** @import {Summary} from "./club/play/game.js" */
/** @import {Settings} from "./club/settings.js" */
/** @import {Rules} from "./game/rules.js" */
import * as commands from "./club/commands.js";
import { unfinished } from "./club/history/records.js";
import { summaryOf } from "./club/play/game.js";
import { opener } from "./club/play/openers.js";
import { termsKey, termsOf } from "./club/settings.js";
import { chance } from "./device/chance.js";
import {
  keep,
  profile,
  settings,
  syncNow,
  today,
  utcOffset,
  welcomeIfNew,
} from "./device/device.js";
import { engine } from "./device/engine.js";
import { gradeGames } from "./device/grading.js";
import * as session from "./device/session.js";
import { openSheets } from "./screens/back-button.js";
import { closeSheets, confirm } from "./screens/sheet.js";
import { t } from "./ui/language.js";
import { setMessage } from "./ui/messages.js";

const PATIENCE_MS = 1000;

/** @type {Promise<unknown> | null} */
let switching = null;

/** Pass on the player's action, unless the cards that it was meant for are leaving the table. */
export function act(/** @type {string} */ action) {
  if (!switching) session.act(action);
}

/**
 * Put the game that a command answers on the table. A second tap meanwhile does nothing.
 * @param {() => Outcome | Promise<Outcome>} command
 */
export async function switchTo(command, { keepSheets = false } = {}) {
  if (switching) return;
  const sheets = keepSheets ? [] : openSheets();
  document.body.classList.add("busy");
  const stopWaiting = explainWait();
  try {
    const outcome = Promise.resolve().then(command);
    switching = outcome.catch(() => {});
    const game = keep(await outcome.finally(stopWaiting));
    closeSheets(sheets); // first, since the table cannot take the focus from under a sheet
    session.open(game);
    void gradeGames();
  } finally {
    switching = null;
    document.body.classList.remove("busy");
  }
}

/** A table that waits must not ask for moves that it would ignore. Answers how to end the wait. */
function explainWait() {
  let isSaid = false;
  const timer = setTimeout(() => {
    isSaid = true;
    setMessage("notice", { text: t("sheet.loading") });
  }, PATIENCE_MS);
  return () => (isSaid ? setMessage("notice", null) : clearTimeout(timer));
}

/** For a change that is no tap, and so must not be dropped. @template T @param {() => T} change */
async function inTurn(change) {
  while (switching) await switching;
  return change();
}

/** @param {GameRequest} asked */
const start = (asked) => commands.startGame(profile.saved, asked, Date.now(), chance, engine);

/** @param {string} daily @param {Rules} rules */
const startDaily = (daily, rules) => start({ daily, rules, utc_offset: utcOffset(), resume: true });

/** @param {GameRequest} asked */
export const play = (asked) => switchTo(() => start(asked));

/** @param {string} id */
export const resume = (id) => switchTo(() => commands.openGame(profile.saved, id));

/** @param {string} id @param {number} [moves] */
export const practise = (id, moves = 0) =>
  switchTo(() => commands.practise(profile.saved, id, moves, Date.now(), chance));

/** @param {string} round @param {number} hole */
export const goToHole = (round, hole) =>
  switchTo(() => commands.goToHole(profile.saved, round, hole, Date.now(), engine));

/** @param {string} day @param {Rules} rules */
export const playDaily = (day, rules) => switchTo(() => startDaily(day, rules));

/** @param {Rules} rules */
export const playToday = (rules) => playDaily(today(), rules);

/** @param {GameRequest} asked */
export const playRound = (asked) =>
  switchTo(() => commands.startRound(profile.saved, asked, Date.now(), chance, engine));

/** To the hole in play, or on to the next. @param {string} round */
export function continueRound(round) {
  const { holes, status } = profile.saved.scorecard(round);
  const goesOn = status === "playing" && !holes[holes.length - 1].is_open;
  return goToHole(round, holes.length + Number(goesOn));
}

/** Back to the casual game, or to a fresh one. */
export function playCasual() {
  const waiting = commands.resumable(profile.saved, { resume: true }, Date.now());
  if (!waiting) return play({});
  const isWanted =
    waiting.begun || profile.saved.game(waiting.id).by_number || suitsSettings(waiting);
  return isWanted ? resume(waiting.id) : play({ replaces: [waiting.id] });
}

/** @param {string} [deal] random if absent */
export async function newDeal(deal) {
  const { saved } = profile;
  const game = session.current();
  const asked = deal ? { deal, rules: settings.rules, decks: settings.decks, resume: true } : {};
  // Going back to a game in progress is no new deal, and ends nothing.
  if (commands.resumable(saved, asked, Date.now())) return play(asked);

  const isCasual = (/** @type {Summary} */ { kind }) => kind === "casual";
  const casual = game && isCasual(game) ? game : unfinished(saved.openGames()).find(isCasual);
  if (casual && casual !== game) {
    if (!(await confirm("ask.replaceCasual", { deal: casual.deal, count: casual.score }))) return;
  } else if (game?.is_open && game.begun) {
    if (!(await confirm(`ask.leave.${game.kind}`, { count: game.score }))) return;
  }
  const ending = [casual, game?.kind === "practice" && game];
  await play({ ...asked, replaces: ending.flatMap((one) => (one ? [one.id] : [])) });
}

export async function resign() {
  const game = session.current();
  if (!game) return;
  if (!(await confirm(`ask.resign.${game.hole ? "hole" : "game"}`, { count: game.score }))) return;
  closeSheets();
  if (session.current()?.id === game.id) act("resign");
}

/** Apply a new setting at once to a game with no move in it. Answers whether it now holds. */
export function followSetting(/** @type {keyof Settings} */ name) {
  return inTurn(async () => {
    const game = session.current();
    if (!game || game.begun || !game.is_open) return false;
    const { id, kind, daily, deal, by_number } = game;
    /** @param {() => Promise<Outcome>} command */
    const redeal = (command) => switchTo(command, { keepSheets: true }).then(() => true);
    if (daily && name === "rules") return redeal(() => startDaily(daily, settings.rules));
    if (kind !== "casual" || !deal || (by_number && !(name in termsOf(game)))) return false;
    if (!by_number && name !== "grade" && suitsSettings(game)) return true;
    const sameCards = { deal, ...termsOf(game), [name]: settings[name] };
    return redeal(() =>
      start({ ...(by_number || name === "scoring" ? sameCards : {}), replaces: [id] }),
    );
  });
}

/** The game played last, on any tab or device. */
export const latestGame = () => profile.saved.latestFirst().find((game) => !game.fork_of);

/** Take up a game, or else the one played last, or else a new one. @param {string | null} [id] */
export function takeUp(id = null) {
  /** @returns {Promise<Outcome>} */
  const find = async () => {
    // An empty profile may be a new device of a player with games on the server.
    if (!profile.saved.games.size) await syncNow();
    welcomeIfNew();
    const game = profile.saved.games.get(id ?? "") ?? latestGame();
    if (game) return [game, {}];
    const first = opener(settings, Date.now(), chance);
    return first ? commands.played(first) : start({});
  };
  return inTurn(() => switchTo(find, { keepSheets: true }));
}

/** Back to a league's hole after a reload, if the server allows. @param {string} address */
export async function takeUpSealed(address) {
  const { SealedHole } = await import("./device/sealed.js");
  session.seat(await SealedHole.at(address));
}

/** Hear from the server, and turn to a game that went on elsewhere if the table is idle. */
export async function catchUp({ isJustOpened = false } = {}) {
  await session.catchUp();
  const [before, latest] = [session.current(), latestGame()];
  await syncNow();
  const [game, newest] = [session.current(), latestGame()];
  if (!game || game.id !== before?.id || game.version !== before.version) return;
  if (game.sealed) return;
  const isIdle = !openSheets().length && (isJustOpened || !game.is_open || !game.begun);
  if (isIdle && newest && newest !== latest && summaryOf(newest).is_open) await takeUp(newest.id);
}

/** @param {Summary} game */
function suitsSettings(game) {
  const isWinnable = profile.saved.game(game.id).best <= 0;
  const isOfGrade = (commands.levelFor({}, settings) ?? game.grade) === game.grade;
  const isOfKind = isOfGrade && (isWinnable || !settings.winnable_only);
  return isOfKind && termsKey(game) === termsKey(settings);
}
