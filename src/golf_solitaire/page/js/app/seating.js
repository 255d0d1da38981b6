// Chooses the game on the table when the player has not asked for one: on opening, after a sync,
// and after a change of settings.

/** @import {GameRequest, Outcome} from "../club/commands.js" */
/** @import {Summary} from "../club/play/game.js" */
/** @import {Settings} from "../facts.js" */
/** @import {App} from "./app.js" */
import * as commands from "../club/commands.js";
import { unfinished } from "../club/history/records.js";
import { levelOf, localDay } from "../club/play/daily.js";
import { summaryOf } from "../club/play/game.js";
import { opener } from "../club/play/openers.js";
import { termsOf } from "../club/settings.js";

/** How long an empty table waits to learn whether the server has this player's games. */
const FIRST_SYNC_TIMEOUT_MS = 4000;

export class Seating {
  /** True if the first sync timed out, so the game on the table was dealt before the server's arrived. */
  #dealtBeforeSync = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.on("vacant", () => this.fill(app.tab.get(app.name)));
    app.on("firstSync", () => this.#dealtBeforeSync && app.go.queue(() => this.#afterLateSync()));
  }

  /** The game played last, on any tab or device. */
  latestGame() {
    return this.#app.saved.latestFirst().find((game) => !game.fork_of);
  }

  /** Put this game or own deal on the table, or else the game played last, or else a new one. @param {string | null} [id] */
  async fill(id = null) {
    const app = this.#app;
    // Own deals are not among the saved games, so a new tab goes by the table that this device showed last.
    const own = app.saved.item("own_games", id ?? app.local.get(`${app.name} table`) ?? "");
    if (own && (await app.go.playOwn(own.id, { asLeft: true, keepSheets: true }))) return;
    /** @returns {Promise<Outcome>} */
    const find = async () => {
      await this.awaitHistory();
      const game = app.saved.games.get(id ?? "") ?? this.latestGame();
      if (game) return [game, {}];
      const first = opener(app.settings, app.now(), app.chance);
      return first ? commands.played(first) : app.go.start({});
    };
    return app.go.queue(() => app.go.switchTo(find, { keepSheets: true }));
  }

  /** Wait for the server if the profile is empty, since this may be an old player's new device. */
  async awaitHistory() {
    const app = this.#app;
    if (!app.saved.games.size) await app.sync.within(FIRST_SYNC_TIMEOUT_MS);
    this.#dealtBeforeSync ||= !app.saved.games.size && app.profile.info.synced_at === null;
  }

  /** Sync, and then switch to a game that was played elsewhere, unless one is under way here. */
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
    // The logs are compared because a game also changes, without being played, when it is graded.
    if (newest.id !== latest?.id || newest.log !== latest.log) await this.fill(newest.id);
  }

  /** Greet the player once a day, if the table still holds an earlier day's game that is not under way. */
  greet() {
    const app = this.#app;
    const [{ game, local, saved }, key, today] = [app, `${app.name} greeted`, app.today()];
    if (!game || local.get(key) === today || app.sheets.all().length) return;
    local.set(key, today);
    const isUnderWay = game.status === "playing" && (game.begun || game.round);
    // A league's hole or the player's own deal has no date, so the last saved game stands in.
    const latest = this.latestGame();
    const time = game.played_at ?? (latest && summaryOf(latest).played_at) ?? app.now();
    const isOld = localDay(time, app.utcOffset()) < today;
    if (isOld && !isUnderWay && saved.hasPlayed()) app.emit("newDay");
  }

  /** Tell the player if a casual game in progress is not the one on the table. @param {Summary | undefined} kept */
  pointTo(kept) {
    const { game, messages, t } = this.#app;
    if (kept?.kind === "casual" && kept.begun && kept.is_open && kept.id !== game?.id)
      messages.notify(t("message.kept", { deal: kept.deal }));
  }

  /** Apply a changed setting to a game with no move in it. Returns whether the game now follows it. */
  followSetting(/** @type {keyof Settings} */ name) {
    const { go } = this.#app;
    return go.queue(async () => {
      const { game, settings } = this.#app;
      if (!game || game.begun || !game.is_open) return false;
      const { id, kind, daily, deal, by_number } = game;
      /** @param {GameRequest} asked */
      const redeal = (asked) =>
        go.switchTo(() => go.start(asked), { keepSheets: true }).then(() => true);
      if (daily && name === "rules")
        return redeal(go.dailyRequest(daily, settings.rules, levelOf(game)));
      if (kind !== "casual" || !deal || (by_number && !(name in termsOf(game)))) return false;
      if (!by_number && name !== "grade" && go.suitsSettings(id)) return true;
      const sameCards = { deal, ...termsOf(game), [name]: settings[name] };
      return redeal({ ...(by_number || name === "scoring" ? sameCards : {}), replaces: [id] });
    });
  }

  /** The first sync has finished after its timeout. Prefer its unfinished game to an untouched deal. */
  async #afterLateSync() {
    const { game, saved, sync } = this.#app;
    this.#dealtBeforeSync = false;
    const waiting = unfinished(saved.openGames()).find(({ id }) => id !== game?.id);
    if (!game || !waiting || !sync.hasBroughtGames) return;
    const isUntouched = game.kind === "casual" && !game.version && !game.by_number;
    if (isUntouched) await this.fill(waiting.id);
    else this.pointTo(waiting);
  }
}
