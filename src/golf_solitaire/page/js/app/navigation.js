// Takes the player to the game that they ask for. Only a new deal or resigning ends the one they leave.

/** @import {GameRequest, Outcome} from "../club/commands.js" */
/** @import {Summary} from "../club/play/game.js" */
/** @import {Opening} from "../device/sessions/own.js" */
/** @import {Hole} from "../device/sessions/sealed.js" */
/** @import {Level, Rules} from "../facts.js" */
/** @import {App} from "./app.js" */
import * as commands from "../club/commands.js";
import { unfinished } from "../club/history/records.js";
import { termsKey } from "../club/settings.js";
import { SavedSession } from "../device/sessions/saved.js";
import { GolfError } from "../game/errors.js";
import { medalQuestion, questionBefore } from "../ui/courses.js";

/** Where a game that is left can be found again. @type {Record<string, string>} */
const KEPT_UNDER = { round: "table.round", daily: "table.daily", league: "leagues.title" };

export class Navigation {
  /** @type {Promise<unknown> | null} */
  #switching = null;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** Act, but ask first if that would cost a course's medals. @param {string} action */
  async attempt(action) {
    const question = questionBefore(this.#app, action);
    if (!question || (await this.#app.sheets.confirm(question))) this.act(action);
  }

  /** Pass the player's action to the session. It is dropped while the table is switching games. */
  act(/** @type {string} */ action) {
    try {
      if (!this.#switching) this.#app.session?.act(action);
    } catch (reason) {
      if (!(reason instanceof GolfError)) throw reason;
      this.#app.emit("refused", { action, reason });
    }
  }

  /**
   * Run a command and put its game on the table. Another switch is ignored until this one ends.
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
      // The sheets close first, because the table cannot take the focus while one is open.
      app.sheets.close(sheets);
      app.seat((until) => new SavedSession(app, game, until));
    } finally {
      this.#switching = null;
      app.emit("busy", false);
    }
  }

  /** @param {GameRequest} asked */
  play(asked) {
    return this.switchTo(() => this.start(asked));
  }

  /** @param {string} id */
  resume(id) {
    return this.switchTo(() => commands.openGame(this.#app.saved, id));
  }

  /** @param {string} id */
  async practise(id, moves = 0) {
    const { saved, now, chance, sheets } = this.#app;
    const { deal, decks } = saved.game(id);
    // The moves that practice starts with count as played. `attempt` asks before any later one.
    const question = moves > 0 && medalQuestion(saved, { deal, decks });
    if (question && !(await sheets.confirm(question))) return;
    return this.switchTo(() => commands.practise(saved, id, moves, now(), chance));
  }

  /** @param {Rules} rules @param {string} [day] @param {Level} [level] none for the standard deal @param {GameRequest} [how] */
  playDaily(rules, day = this.#app.today(), level, how) {
    return this.play({ ...this.dailyRequest(day, rules, level), ...how });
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

  /** Go to the hole in play, or to the next if that one is closed. @param {string} round */
  continueRound(round) {
    const { holes, status } = this.#app.saved.scorecard(round);
    const goesOn = status === "playing" && !holes[holes.length - 1].is_open;
    return this.goToHole(round, holes.length + Number(goesOn));
  }

  /** Go back to the casual game in progress, or deal one. */
  playCasual() {
    const { saved, now } = this.#app;
    const waiting = commands.resumable(saved, { resume: true }, now());
    if (!waiting) return this.play({});
    const isWanted =
      waiting.begun || saved.game(waiting.id).by_number || this.suitsSettings(waiting.id);
    return isWanted ? this.resume(waiting.id) : this.play({ replaces: [waiting.id] });
  }

  /** Go to a league's hole. @param {(sealed: typeof import("../device/sessions/sealed.js")) => Hole | Promise<Hole>} find */
  async playSealed(find) {
    const app = this.#app;
    const sealed = await app.pending.track(import("../device/sessions/sealed.js"));
    const hole = await find(sealed);
    app.sheets.close();
    app.seat((until) => new sealed.SealedSession(app, hole, until));
  }

  /**
   * Go to a deal that the player entered. Returns false if they would rather keep a course's medals.
   * @param {string} link @param {Opening & {keepSheets?: boolean}} [opening]
   */
  async playOwn(link, opening = {}) {
    const app = this.#app;
    const own = await app.pending.track(import("../device/sessions/own.js"));
    const questions = own
      .gamesHelpedBy(app, link)
      .map((one) => medalQuestion(app.saved, one, true));
    if (questions.some(Boolean) && !(await app.sheets.confirm("ask.courseCards"))) return false;
    const game = await own.ownGame(app, link, opening);
    if (!opening.keepSheets) app.sheets.close();
    app.seat((until) => new own.OwnSession(app, game, until));
    return true;
  }

  /** @param {string} [deal] random if absent */
  async newDeal(deal) {
    const { saved, game, settings, sheets, now, t } = this.#app;
    const asked = deal ? { deal, rules: settings.rules, decks: settings.decks, resume: true } : {};
    // If that deal is already in progress, it is resumed and no game ends.
    if (commands.resumable(saved, asked, now())) return this.play(asked);

    const isCasual = (/** @type {Pick<Summary, "kind">} */ { kind }) => kind === "casual";
    const casual = game && isCasual(game) ? game : unfinished(saved.openGames()).find(isCasual);
    // A stuck game is already in the records, so leaving it needs no confirmation.
    if (casual?.status === "playing" && casual !== game) {
      const facts = { deal: casual.deal, count: casual.score };
      if (!(await sheets.confirm("ask.replaceCasual", facts))) return;
    } else if (
      game?.status === "playing" &&
      game.is_open &&
      game.begun &&
      game.kind !== "practice"
    ) {
      const facts = { count: game.score, place: t(KEPT_UNDER[game.kind] ?? "deals.title") };
      if (!(await sheets.confirm(`ask.leave.${isCasual(game) ? "casual" : "kept"}`, facts))) return;
    }
    const ending = [casual, game?.kind === "practice" && game];
    await this.play({ ...asked, replaces: ending.flatMap((one) => (one ? [one.id] : [])) });
  }

  async resign() {
    const { game, sheets } = this.#app;
    if (!game || !(await sheets.confirm("ask.resign.game", { count: game.score }))) return;
    sheets.close();
    if (this.#app.game?.id === game.id) this.act("resign");
  }

  /** Run a change after the switch in progress, which would otherwise ignore it. @template T @param {() => T} change */
  async queue(change) {
    while (this.#switching) await this.#switching;
    return change();
  }

  /** The command that starts or resumes a game. @param {GameRequest} asked */
  start(asked) {
    const { saved, now, chance, engine } = this.#app;
    return commands.startGame(saved, asked, now(), chance, engine);
  }

  /** @param {string} daily @param {Rules} rules @param {Level} [grade] */
  dailyRequest(daily, rules, grade) {
    return { daily, rules, grade, utc_offset: this.#app.utcOffset(), resume: true };
  }

  /** Whether the settings would deal such a game. @param {string} id */
  suitsSettings(id) {
    const [game, { settings }] = [this.#app.saved.game(id), this.#app];
    const isOfGrade = (commands.levelFor({}, settings) ?? game.grade) === game.grade;
    const isOfKind = isOfGrade && (game.best <= 0 || !settings.winnable_only);
    return isOfKind && termsKey(game) === termsKey(settings);
  }
}
