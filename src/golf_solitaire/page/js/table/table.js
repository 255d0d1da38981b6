// The table: shows the session's game, and passes the player's input to it.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
/** @import {GolfError} from "../game/errors.js" */
/** @import {Message} from "../ui/messages.js" */
import { roundViews } from "../club/views.js";
import { split } from "../game/position.js";
import { Board, CELEBRATION_MS, prefersStillness } from "../ui/cards/board.js";
import { describeColumn, Targets } from "../ui/cards/targets.js";
import { byId } from "../ui/dom.js";
import { sayBest, standing } from "../ui/names.js";
import { sayError, whyNot } from "../ui/refusals.js";
import { shareGame } from "../ui/share.js";
import { firstTip, remark, sayChange, sayHint, sayTable, sayWelcome } from "./commentary.js";
import { showCounters } from "./counters.js";
import { followGuide, prompt } from "./guide.js";
import { listenToKeys } from "./keys.js";
import { closeOdds, oddsAreOpen, openOdds } from "./odds.js";
import { Result } from "./result.js";
import { Sounds } from "./sound.js";

const PATIENCE_MS = 1000;

export class Table {
  /** @type {Game | null} */
  #shown = null;
  /** @type {{id: string, moves: number} | null} The last restart, until the game moves on. */
  #restart = null;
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
    this.#targets = new Targets(app.t, this.#board, (move) => app.go.act(move));
    this.#result = new Result(app);
    this.#sounds = new Sounds(app);
    this.#result.on("toggled", () => this.#showMessage());
    app.on("game", (game) => this.#show(game));
    app.on("refused", ({ action, reason }) => this.#refuse(action, reason));
    app.on("whichCard", () => app.open.draw());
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
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || app.sheets.all().length) return;
      closeOdds();
      this.#result.dismiss();
    });
    // On a wide screen the odds lie over the board, and must not hide the keyboard's focus.
    byId("board").addEventListener("focusin", ({ target }) => {
      if (target instanceof Element && target.matches(":focus-visible")) closeOdds();
    });
  }

  /** A button or a key. Undo takes a restart back, and a hint asked for again is said again. @param {string} action */
  #command(action) {
    const { game, go, messages } = this.#app;
    if (!game) return;
    const restarted = this.#movesRestarted(game);
    if (action === "undo" && restarted) return go.act(`redo:${restarted}`);
    if (action === "hint" && game.hint) {
      messages.set("notice", null);
      messages.repeat();
      openOdds(this.#app, game);
    }
    go.act(action);
  }

  /** How many moves the game had when it was restarted, if it has not moved since. @param {Game} game */
  #movesRestarted(game) {
    if (game.moves) return 0;
    if (this.#restart?.id === game.id) return this.#restart.moves;
    return game.last_action === "restart" ? split(game.redo ?? "").length : 0;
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
    if (game.moves) this.#restart = null;
    else if (before?.moves && game.last_action === "restart")
      this.#restart = { id: game.id, moves: split(before.moves).length };
    byId("table").classList.remove("loading");
    byId("table").classList.toggle("over", isOver && !game.is_open);
    byId("board").ariaBusy = String(game.waits !== null && game.waits !== "paused");
    showCounters(app, game, this.#movesRestarted(game) > 0);
    const highlights = app.settings.highlight_playable || app.settings.guided;
    const marks = { hinted: game.hint?.move, playable: highlights ? game.playable : [] };
    if (before) board.show(game, marks);
    else board.reset(game, marks);
    this.#targets.show(game, game.is_open);

    // Over a face-down stock the caddie speaks unasked, and so opens and replaces nothing.
    const isNewHint = game.hint && before && !before.hint && !game.own?.isFaceDown;
    if (game.moves !== before?.moves || isNewHint) messages.set("notice", null);
    if (isNewHint) messages.set("warning", null);
    if ((game.hint?.choices.length ?? 0) < 2) closeOdds();
    else if (isNewHint || oddsAreOpen()) openOdds(app, game);

    if (before) this.#narrate(before, game);
    else if (!isOver) this.#welcome(game);

    const celebrates = game.status === "won" && before?.status === "playing";
    byId("board").classList.toggle("cleared", game.status === "won");
    const delay = celebrates && !prefersStillness() ? CELEBRATION_MS * 0.7 : 0;
    if (isOver) this.#result.show(game, delay);
    // On the stock, Space draws and the arrows reach every column.
    else if (this.#result.hide() || isSwitched) this.#targets.stock.focus({ preventScroll: true });
    this.#showMessage();
    if (celebrates) {
      board.celebrate();
      this.#sounds.win();
    }
    followGuide(app, game);
  }

  #showMessage() {
    const { game, messages } = this.#app;
    messages.set("standing", game?.is_open ? this.#standingMessage(game) : null);
  }

  /** @param {Game} game @returns {Message} */
  #standingMessage(game) {
    const [app, { t }, { hint }] = [this.#app, this.#app, game];
    /** @param {string} text @param {string} key @param {() => unknown} run */
    const offer = (text, key, run) => ({ text, action: { label: t(key), run } });
    /** The button is about to go, so the focus moves to the stock. @param {() => void} run */
    const atStock = (run) => () => {
      this.#targets.stock.focus();
      run();
    };
    if (game.status === "stuck") {
      const text = t("message.stuck", { waste: game.waste });
      const recall = () => this.#result.recall();
      return this.#result.isDismissed ? offer(text, "message.showResult", recall) : { text };
    }
    if (game.waits === "paused")
      return offer(t("league.paused"), "sheet.retry", () => app.session?.catchUp());
    if (game.waits === "slow") return { text: t("league.waiting") };
    if (game.waits === "hint") return { text: t("hint.thinking") };
    if (hint?.undo_to_win) {
      const undo = atStock(() => this.#command(`undo:${hint.undo_to_win}`));
      return offer(sayHint(t, game), "message.undoToWin", undo);
    }
    if (hint && hint.choices.length > 1)
      return offer(sayHint(t, game), "message.allOdds", () => openOdds(app, game)?.focus());
    if (hint) return { text: sayHint(t, game) };
    if (this.#movesRestarted(game)) {
      const undo = atStock(() => this.#command("undo"));
      return offer(t("message.restarted"), "message.undoRestart", undo);
    }
    if (game.own && !game.moves && typeof game.best_possible === "number")
      return offer(sayBest(t, game.best_possible), "own.line", () => app.open.line(game.id));
    const [news, next] = [remark(app, game), prompt(app, game)];
    if (news || !next) return { text: news || firstTip(t, game) };
    const skip = atStock(() => app.changeSettings({ guided: false }));
    return offer(next, "guide.skip", skip);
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
    const { game, messages, t } = this.#app;
    if (!game?.is_open) return; // a last tap or two after the end
    messages.notify(whyNot(t, game, action) ?? sayError(t, reason));
    this.#sounds.refuse();
    const shake = { translate: ["0", "-4px", "4px", "-3px", "0"] };
    if (!prefersStillness()) this.#board.cardFor(action)?.animate(shake, 240);
  }
}
