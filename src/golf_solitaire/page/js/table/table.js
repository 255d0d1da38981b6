// The table: shows the session's game, and passes the player's input to it.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
/** @import {GolfError} from "../game/errors.js" */
/** @import {Message} from "../ui/messages.js" */
import { roundViews } from "../club/views.js";
import { challengeFor } from "../device/challenges.js";
import { split } from "../game/position.js";
import { Board, CELEBRATION_MS, prefersStillness } from "../ui/cards/board.js";
import { describeColumn, Targets } from "../ui/cards/targets.js";
import { byId } from "../ui/dom.js";
import { sentences } from "../ui/language.js";
import { sayBest, standing } from "../ui/names.js";
import { sayError, whyNot } from "../ui/refusals.js";
import { shareGame } from "../ui/share.js";
import { firstTip, remark, sayChange, sayHint, sayTable, sayWelcome } from "./commentary.js";
import { showCounters } from "./counters.js";
import { keepFocus } from "./focus.js";
import { followGuide, prompt } from "./guide.js";
import { listenToKeys } from "./keys.js";
import { listenToMenu } from "./menu.js";
import { showOdds } from "./odds.js";
import { Result } from "./result.js";
import { Sounds } from "./sound.js";
import { roundPractised } from "./verdict.js";

const PATIENCE_MS = 1000;

export class Table {
  /** @type {Game | null} */
  #shown = null;
  /** What is left of the hinted run, which stays numbered while the player follows it. @type {string[]} */
  #run = [];
  #busyTimer = 0;
  #app;
  #board;
  #targets;
  #result;
  #sounds;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#board = new Board(app, byId("board"));
    this.#targets = new Targets(app.t, this.#board, (move, isCovered) => {
      if (isCovered) this.#sayNo(app.t("refusal.covered"), move);
      else void app.go.attempt(move);
    });
    this.#board.count.id = "stock-left";
    this.#result = new Result(app);
    this.#sounds = new Sounds(app);
    app.on("game", (game) => this.#show(game));
    app.on("refused", ({ action, reason }) => this.#refuse(action, reason));
    app.on("whichCard", () => app.open.draw());
    app.on("newDay", () => app.open.day());
    app.on("busy", (isBusy) => this.#wait(isBusy));
    app.on("settings", () => this.#redraw());
    app.on("language", () => this.#redraw());
    this.#listen();
  }

  #listen() {
    const app = this.#app;
    const screens = /** @type {const} */ ([
      "learn",
      "records",
      "help",
      "settings",
      "deal",
      "leagues",
    ]);
    for (const name of screens) byId(name).onclick = () => app.open[name]();
    for (const action of ["undo", "redo", "restart", "hint"])
      byId(action).onclick = () => this.#command(action);
    byId("casual").onclick = () =>
      app.game?.kind === "casual" ? app.open.deal() : app.go.playCasual();
    byId("round").onclick = () => app.open.rounds();
    byId("daily").onclick = () => app.open.calendar();
    byId("share").onclick = () => shareGame(app);
    byId("new-deal").onclick = () => app.go.newDeal();
    byId("leagues").hidden = app.server.kind !== "hosted";

    listenToKeys(app, {
      act: (action) => this.#command(action),
      readColumn: (column) => this.#readColumn(column),
      readTable: () => app.game && app.messages.announce(sayTable(app, app.game)),
    });
    // Before the keys are heard, or the one that wins would end its own celebration.
    const skip = () => this.#shown?.status !== "playing" && this.#board.skipFlourish();
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, skip, { capture: true });
    listenToMenu();
    // On the stock, Space draws and the arrows reach every column.
    keepFocus(() => this.#result.title ?? this.#targets.stock);
  }

  /** A button or a key. Undo takes a restart back, and a hint asked for again is said again. @param {string} action */
  async #command(action) {
    const { game, go, messages } = this.#app;
    if (!game) return;
    if (action === "undo" && game.restarted) return go.attempt(`redo:${game.restarted}`);
    if (action === "hint" && game.hint) {
      messages.moveOn();
      messages.repeat();
    }
    return go.attempt(action);
  }

  /** @param {number} column */
  #readColumn(column) {
    const { game, messages, t } = this.#app;
    if (!game) return;
    const isThere = column <= game.columns.length;
    messages.announce(
      isThere ? describeColumn(t, game, column) : t("refusal.noColumn", { column }),
    );
  }

  /** A table that waits must not ask for moves that it would ignore. @param {boolean} isBusy */
  #wait(isBusy) {
    const { messages, t } = this.#app;
    document.body.classList.toggle("busy", isBusy);
    clearTimeout(this.#busyTimer);
    messages.set("waiting", null);
    const say = () => messages.set("waiting", { text: t("sheet.loading") });
    if (isBusy) this.#busyTimer = setTimeout(say, PATIENCE_MS);
  }

  #redraw() {
    this.#app.show();
    this.#board.arrange();
  }

  /** @param {Game} game */
  #show(game) {
    const [app, board, { messages }] = [this.#app, this.#board, this.#app];
    const before = this.#shown?.id === game.id ? this.#shown : null;
    const [isOver, isSwitched] = [game.status !== "playing", this.#shown !== null && !before];
    this.#shown = game;
    byId("table").classList.remove("loading");
    byId("table").classList.toggle("over", isOver);
    byId("board").ariaBusy = String(game.waits !== null && game.waits !== "paused");
    showCounters(app, game);
    const highlights = app.settings.highlight_playable || app.settings.guided;
    if (game.hint) this.#run = game.hint.reason?.kind === "run" ? (game.hint.run ?? []) : [];
    else if (game.moves !== before?.moves) {
      const isFollowed = game.moves === `${before?.moves} ${this.#run[0]}`.trim();
      this.#run = isFollowed ? this.#run.slice(1) : [];
    }
    const playable = highlights ? game.playable : [];
    const marks = { hinted: game.hint?.move, playable, run: this.#run };
    if (before) board.show(game, marks);
    else board.reset(game, marks);
    this.#targets.show(game, game.is_open);
    this.#targets.stock.dataset.label = app.settings.guided ? app.t("guide.stock") : "";

    // Over a face-down stock the caddie speaks unasked, and so replaces nothing.
    const isNewHint = game.hint && before && !before.hint && !game.own?.isFaceDown;
    const hasMoved = before && (game.moves !== before.moves || game.status !== before.status);
    if (isSwitched || hasMoved || isNewHint) messages.moveOn(isSwitched);
    showOdds(app, game);

    if (before) this.#narrate(before, game);
    else if (!isOver) this.#welcome(game);

    const celebrates = game.status === "won" && before?.status === "playing";
    byId("board").classList.toggle("cleared", game.status === "won");
    const delay = celebrates && !prefersStillness() ? CELEBRATION_MS * 0.7 : 0;
    if (isOver) this.#result.show(game, delay);
    else this.#result.hide();
    if (isSwitched && !isOver) this.#targets.stock.focus({ preventScroll: true });
    messages.set("standing", game.is_open && !isOver ? this.#standingMessage(game) : null);
    if (celebrates) {
      board.celebrate();
      this.#sounds.win();
    }
    followGuide(app, game);
  }

  /** @param {Game} game @returns {Message} */
  #standingMessage(game) {
    const [app, { t }, { hint }] = [this.#app, this.#app, game];
    /** @param {string} text @param {string} key @param {() => unknown} run */
    const offer = (text, key, run) => ({ text, action: { label: t(key), run } });
    if (game.waits === "paused")
      return offer(t("league.paused"), "sheet.retry", () => app.session?.catchUp());
    if (game.waits === "slow") return { text: t("league.waiting") };
    if (game.waits === "hint") return { text: t("hint.thinking") };
    if (hint?.undo_to_win) {
      const undo = async () => {
        await this.#command(`undo:${hint.undo_to_win}`);
        const hasUndone = app.game?.moves !== game.moves;
        if (hasUndone) app.messages.notify(t("message.undone", { count: hint.undo_to_win }));
      };
      return offer(sayHint(t, game), "message.undoToWin", undo);
    }
    if (hint) return { text: sayHint(t, game) };
    if (game.restarted)
      return offer(t("message.restarted"), "message.undoRestart", () => this.#command("undo"));
    if (game.own && !game.moves && typeof game.best_possible === "number")
      return offer(sayBest(t, game.best_possible), "own.line", () => app.open.line(game.id));
    const [news, next] = [remark(app, game), prompt(app, game)];
    const round = roundPractised(app, game);
    if (round) return offer(news, "round.back", () => app.go.continueRound(round));
    // A friend's challenge is often a newcomer's first game, so it does not silence the guide.
    const isChallenge = challengeFor(app.profile, game.family);
    if (!next || (news && !isChallenge)) return { text: news || firstTip(t, game) };
    return offer(sentences(news, next), "guide.skip", () => app.changeSettings({ guided: false }));
  }

  /** @param {Game} game */
  #welcome(game) {
    const { saved, messages, now, t } = this.#app;
    if (!game.moves) this.#board.deal();
    if (game.round && game.hole !== 1 && !game.moves) {
      const [round] = roundViews(saved, [saved.scorecard(game.round)], now());
      messages.notify(t("result.round", { standing: standing(t, round) }));
    }
    messages.announce(sayWelcome(t, game));
  }

  /** Sound and speech for what changed. @param {Game} before @param {Game} game */
  #narrate(before, game) {
    const made = split(game.moves).length - split(before.moves).length;
    if (!made) return;
    if (made < 0) this.#sounds.undo();
    else if (game.moves.endsWith("d")) this.#sounds.draw();
    else this.#sounds.play(game.run);
    this.#app.messages.announce(sayChange(this.#app.t, game, made));
  }

  /** @param {string} action @param {GolfError} reason */
  #refuse(action, reason) {
    const { game, t } = this.#app;
    if (!game?.is_open) return; // a last tap or two after the end
    this.#sayNo(whyNot(t, game, action) ?? sayError(t, reason), action);
  }

  /** @param {string} why @param {string} action */
  #sayNo(why, action) {
    // A result already says that no move is left.
    this.#app.messages[this.#shown?.status === "playing" ? "notify" : "announce"](why);
    this.#sounds.refuse();
    const shake = { translate: ["0", "-4px", "4px", "-3px", "0"] };
    if (!prefersStillness()) this.#board.cardFor(action)?.animate(shake, 240);
  }
}
