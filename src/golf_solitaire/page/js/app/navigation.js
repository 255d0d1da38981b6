// Moving from one game to another. Only a new deal or resigning ends a game; all else keeps it.

/** @import {GameRequest, Outcome} from "../club/commands.js" */
/** @import {Summary} from "../club/play/game.js" */
/** @import {Opening} from "../device/sessions/own.js" */
/** @import {Hole} from "../device/sessions/sealed.js" */
/** @import {Level, Rules, Settings} from "../facts.js" */
/** @import {App} from "./app.js" */
import * as commands from "../club/commands.js";
import { unfinished } from "../club/history/records.js";
import { levelOf } from "../club/play/daily.js";
import { summaryOf } from "../club/play/game.js";
import { opener } from "../club/play/openers.js";
import { termsKey, termsOf } from "../club/settings.js";
import { SavedSession } from "../device/sessions/saved.js";
import { GolfError } from "../game/errors.js";

/** How long an empty table waits to hear whether the server has this player's games. */
const FIRST_SYNC_MS = 4000;

export class Navigation {
  /** @type {Promise<unknown> | null} */
  #switching = null;
  /** On the first sync, and so dealt without knowing what the server holds. */
  #hasGivenUp = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.on("vacant", () => this.takeUp());
    app.on("firstSync", () => this.#hasGivenUp && this.#inTurn(() => this.#meetHistory()));
  }

  /** Pass on the player's action, unless the cards that it was meant for are leaving the table. */
  act(/** @type {string} */ action) {
    try {
      if (!this.#switching) this.#app.session?.act(action);
    } catch (reason) {
      if (!(reason instanceof GolfError)) throw reason;
      this.#app.emit("refused", { action, reason });
    }
  }

  /**
   * Put the game that a command answers on the table. A second tap meanwhile does nothing.
   * @param {() => Outcome | Promise<Outcome>} command
   */
  async switchTo(command, { keepSheets = false } = {}) {
    if (this.#switching) return;
    const app = this.#app;
    const sheets = keepSheets ? [] : app.sheets.all();
    app.emit("busy", true);
    try {
      const outcome = Promise.resolve().then(command);
      this.#switching = outcome.catch(() => {});
      const game = app.keep(await outcome);
      app.sheets.close(sheets); // first, since the table cannot take the focus from under a sheet
      app.seat((until) => new SavedSession(app, game, until));
    } finally {
      this.#switching = null;
      app.emit("busy", false);
    }
  }

  /** @param {GameRequest} asked */
  play(asked) {
    return this.switchTo(() => this.#start(asked));
  }

  /** @param {string} id */
  resume(id) {
    return this.switchTo(() => commands.openGame(this.#app.saved, id));
  }

  /** @param {string} id */
  practise(id, moves = 0) {
    const { saved, now, chance } = this.#app;
    return this.switchTo(() => commands.practise(saved, id, moves, now(), chance));
  }

  /** @param {Rules} rules @param {string} [day] @param {Level} [level] none for the standard deal @param {GameRequest} [how] */
  playDaily(rules, day = this.#app.today(), level, how) {
    return this.play({ ...this.#daily(day, rules, level), ...how });
  }

  /** @param {GameRequest} asked */
  playRound(asked) {
    const { saved, now, chance, engine } = this.#app;
    return this.switchTo(() => commands.startRound(saved, asked, now(), chance, engine));
  }

  /** @param {string} round @param {number} hole */
  goToHole(round, hole) {
    const { saved, now, engine } = this.#app;
    return this.switchTo(() => commands.goToHole(saved, round, hole, now(), engine));
  }

  /** To the hole in play, or on to the next. @param {string} round */
  continueRound(round) {
    const { holes, status } = this.#app.saved.scorecard(round);
    const goesOn = status === "playing" && !holes[holes.length - 1].is_open;
    return this.goToHole(round, holes.length + Number(goesOn));
  }

  /** Back to the casual game, or to a fresh one. */
  playCasual() {
    const { saved, now } = this.#app;
    const waiting = commands.resumable(saved, { resume: true }, now());
    if (!waiting) return this.play({});
    const isWanted = waiting.begun || saved.game(waiting.id).by_number || this.#suits(waiting.id);
    return isWanted ? this.resume(waiting.id) : this.play({ replaces: [waiting.id] });
  }

  /** To a league's hole. @param {(sealed: typeof import("../device/sessions/sealed.js")) => Hole | Promise<Hole>} find */
  async playSealed(find) {
    const [app, sealed] = [this.#app, await import("../device/sessions/sealed.js")];
    const hole = await find(sealed);
    app.sheets.close();
    app.seat((until) => new sealed.SealedSession(app, hole, until));
  }

  /** To the player's own deal. @param {string} link @param {Opening} [opening] */
  async playOwn(link, opening = {}) {
    const [app, own] = [this.#app, await import("../device/sessions/own.js")];
    const game = await own.ownGame(app, link, opening);
    app.sheets.close();
    app.seat((until) => new own.OwnSession(app, game, until));
  }

  /** @param {string} [deal] random if absent */
  async newDeal(deal) {
    const { saved, game, settings, sheets, now } = this.#app;
    const asked = deal ? { deal, rules: settings.rules, decks: settings.decks, resume: true } : {};
    // Going back to a game in progress is no new deal, and ends nothing.
    if (commands.resumable(saved, asked, now())) return this.play(asked);

    const isCasual = (/** @type {Pick<Summary, "kind">} */ { kind }) => kind === "casual";
    const casual = game && isCasual(game) ? game : unfinished(saved.openGames()).find(isCasual);
    // A game with no move left is in the records as it stands, so nothing is lost with it.
    if (casual?.status === "playing" && casual !== game) {
      const facts = { deal: casual.deal, count: casual.score };
      if (!(await sheets.confirm("ask.replaceCasual", facts))) return;
    } else if (game?.status === "playing" && game.is_open && game.begun) {
      if (!(await sheets.confirm(`ask.leave.${game.kind}`, { count: game.score }))) return;
    }
    const ending = [casual, game?.kind === "practice" && game];
    await this.play({ ...asked, replaces: ending.flatMap((one) => (one ? [one.id] : [])) });
  }

  async resign() {
    const { game, sheets } = this.#app;
    const question = `ask.resign.${game?.hole ? "hole" : "game"}`;
    if (!game || !(await sheets.confirm(question, { count: game.score }))) return;
    sheets.close();
    if (this.#app.game?.id === game.id) this.act("resign");
  }

  /** Apply a new setting at once to a game with no move in it. Answers whether it now holds. */
  followSetting(/** @type {keyof Settings} */ name) {
    return this.#inTurn(async () => {
      const { game, settings } = this.#app;
      if (!game || game.begun || !game.is_open) return false;
      const { id, kind, daily, deal, by_number } = game;
      /** @param {GameRequest} asked */
      const redeal = (asked) =>
        this.switchTo(() => this.#start(asked), { keepSheets: true }).then(() => true);
      if (daily && name === "rules")
        return redeal(this.#daily(daily, settings.rules, levelOf(game)));
      if (kind !== "casual" || !deal || (by_number && !(name in termsOf(game)))) return false;
      if (!by_number && name !== "grade" && this.#suits(id)) return true;
      const sameCards = { deal, ...termsOf(game), [name]: settings[name] };
      return redeal({ ...(by_number || name === "scoring" ? sameCards : {}), replaces: [id] });
    });
  }

  /** The game played last, on any tab or device. */
  latestGame() {
    return this.#app.saved.latestFirst().find((game) => !game.fork_of);
  }

  /** Take up a game, or else the one played last, or else a new one. @param {string | null} [id] */
  takeUp(id = null) {
    const app = this.#app;
    /** @returns {Promise<Outcome>} */
    const find = async () => {
      await this.awaitHistory();
      const game = app.saved.games.get(id ?? "") ?? this.latestGame();
      if (game) return [game, {}];
      const first = opener(app.settings, app.now(), app.chance);
      return first ? commands.played(first) : this.#start({});
    };
    return this.#inTurn(() => this.switchTo(find, { keepSheets: true }));
  }

  /** An empty profile may be a new device of a player with games on the server. */
  async awaitHistory() {
    const app = this.#app;
    if (!app.saved.games.size) await app.sync.within(FIRST_SYNC_MS);
    this.#hasGivenUp ||= !app.saved.games.size && app.profile.info.synced_at === null;
    app.welcomeIfNew();
  }

  /** Hear from the server, and turn to a game that went on elsewhere if the table is idle. */
  async catchUp({ isJustOpened = false } = {}) {
    const app = this.#app;
    await app.session?.catchUp();
    const [before, latest] = [app.game, this.latestGame()];
    await app.sync.now();
    const [game, newest] = [app.game, this.latestGame()];
    if (!game || game.id !== before?.id || game.version !== before.version) return;
    if (!app.saved.games.has(app.session?.address ?? "") || app.sheets.all().length) return;
    const isIdle = isJustOpened || !game.is_open || !game.begun;
    if (!isIdle || !newest || newest.id === game.id || !summaryOf(newest).is_open) return;
    // Only play is news. A game also changes when its grade comes.
    if (newest.id !== latest?.id || newest.log !== latest.log) await this.takeUp(newest.id);
  }

  /** Say so if a casual game in progress is not the one on the table. @param {Summary | undefined} kept */
  pointTo(kept) {
    const { game, messages, t } = this.#app;
    if (kept?.kind === "casual" && kept.begun && kept.is_open && kept.id !== game?.id)
      messages.notify(t("message.kept", { deal: kept.deal }));
  }

  /** The server's games have come after the table gave up waiting for them, and dealt. */
  async #meetHistory() {
    const { game, saved, sync } = this.#app;
    this.#hasGivenUp = false;
    const waiting = unfinished(saved.openGames()).find(({ id }) => id !== game?.id);
    if (!game || !waiting || !sync.hasBroughtGames) return;
    const isStandIn = game.kind === "casual" && !game.version && !game.by_number;
    if (isStandIn) await this.takeUp(waiting.id);
    else this.pointTo(waiting);
  }

  /** For a change that is no tap, and so must not be dropped. @template T @param {() => T} change */
  async #inTurn(change) {
    while (this.#switching) await this.#switching;
    return change();
  }

  /** @param {GameRequest} asked */
  #start(asked) {
    const { saved, now, chance, engine } = this.#app;
    return commands.startGame(saved, asked, now(), chance, engine);
  }

  /** @param {string} daily @param {Rules} rules @param {Level} [grade] */
  #daily(daily, rules, grade) {
    return { daily, rules, grade, utc_offset: this.#app.utcOffset(), resume: true };
  }

  /** Whether the settings would deal such a game. @param {string} id */
  #suits(id) {
    const [game, { settings }] = [this.#app.saved.game(id), this.#app];
    const isOfGrade = (commands.levelFor({}, settings) ?? game.grade) === game.grade;
    const isOfKind = isOfGrade && (game.best <= 0 || !settings.winnable_only);
    return isOfKind && termsKey(game) === termsKey(settings);
  }
}
