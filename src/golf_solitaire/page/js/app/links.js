// Opens what the page's address names. A link never changes a setting or ends another game.

/** @import {GameRequest} from "../club/commands.js" */
/** @import {Terms} from "../club/settings.js" */
/** @import {App} from "./app.js" */
import { suits } from "../club/commands.js";
import { isDay, levelFitting } from "../club/play/daily.js";
import { summaryOf } from "../club/play/game.js";
import { isSetting } from "../club/settings.js";
import { DAILY_LEVELS, DEFAULTS, LEVELS } from "../facts.js";
import { dealNumber } from "../game/deals.js";
import { GolfError, require } from "../game/errors.js";
import { sayError } from "../ui/refusals.js";

/** Errors that a correct link can meet, which are explained instead of blaming the link. */
const NOT_THE_LINK = ["day_not_begun", "no_engine", "no_webassembly"];
const BOARD_SYNC_TIMEOUT_MS = 1000;
const FRIEND = /^#(challenge|join)=?(.*)/;

/** Strip trailing punctuation, such as "。" or ">", which a chat app may have made part of the link. @param {string} text */
const bare = (text) => text.replace(/(%[\dA-F]{2}|[^\w%-])+$/, "");

/** @param {URLSearchParams} link */
const namesGame = (link) =>
  ["deal", "daily", "round", "board", "rules"].some((name) => link.has(name));

/** Fill the table with the link's game, or else with the one that this tab had. @param {App} app @param {{search: string, hash: string}} address */
export async function openAddress(app, { search, hash }) {
  const [link, own] = [new URLSearchParams(bare(search)), app.tab.get(app.name)];
  const isLink = namesGame(link);
  // The link's game may be in progress on the server.
  if (isLink) await app.seating.awaitHistory();
  const left = app.seating.latestGame();
  if (isLink) await followLink(app, link).catch((error) => explainLink(app, error));
  else if (own?.includes("/")) await returnToLeague(app, own);
  if (!app.game) await app.seating.fill(own);
  const entry = app.tab.get(`${app.name} entry`);
  if (entry && !isLink && !hash) void app.open.entry(entry);
  if (Object.keys(app.profile.info.unsent_holes).length)
    void import("../device/sessions/sealed.js").then(({ sendLeftMoves }) => sendLeftMoves(app));
  const friend = hash || (!isLink && app.tab.get(`${app.name} link`)) || "";
  void followFriend(app, friend);
  if (isLink && left && app.saved.games.has(left.id)) app.seating.pointTo(summaryOf(left));
  const caughtUp = app.seating.catchUp({ isJustOpened: !own && !isLink });
  if (!isLink && !friend && !entry) void caughtUp.then(() => app.seating.greet());
}

/** Open a challenge or an invitation. They lie after the "#", which is never sent to a server. @param {App} app @param {string} hash */
export async function followFriend(app, hash) {
  app.tab.set(`${app.name} link`, ""); // An invitation that is still good sets it again.
  const [, kind, text] = FRIEND.exec(bare(hash)) ?? [];
  if (kind === "challenge") await app.open.challenge(text);
  else if (kind && app.server.kind === "hosted") await app.open.invitation(text);
  else if (kind) app.sheets.tell("page.badLink", app.t("link.noLeagues"));
}

/** Follow a pasted link, which may be part of a longer message. @param {App} app @param {string} text */
export async function followPasted(app, text) {
  const [, search = "", hash = ""] = /(?=[?#]\w+=)([^#\s]*)(\S*)/.exec(text) ?? [];
  const link = new URLSearchParams(bare(search));
  if (namesGame(link)) await followLink(app, link).catch((error) => explainLink(app, error));
  else if (FRIEND.test(hash)) await followFriend(app, hash);
  else app.messages.notify(app.t("link.none"));
}

/** @param {App} app @param {string} address of a sealed hole */
async function returnToLeague(app, address) {
  try {
    await app.go.playSealed(({ sealedHoleAt }) => sealedHoleAt(app, address));
  } catch (error) {
    const code = error instanceof GolfError && error.code;
    const isGone = code === "no_league" || code === "no_game";
    app.messages.warn(app.t(isGone ? "error.no_league" : "league.away"));
  }
}

/** Fails, having changed nothing, if the link is cut or altered. @param {App} app @param {URLSearchParams} link */
async function followLink(app, link) {
  if (link.has("board")) {
    // Sync first. Another device may have a game of this deal, and `golf play FILE` may use
    // another database, whose player would take over the table.
    await (app.server.kind === "local" ? app.sync.now() : app.sync.within(BOARD_SYNC_TIMEOUT_MS));
    await app.go.playOwn(`?${link}`);
    return;
  }
  const [deal, daily, round] = [link.get("deal"), link.get("daily"), link.get("round")];
  const terms = termsIn(link);
  const { rules, decks } = terms;
  if (deal !== null) await app.go.play({ deal: dealNumber(deal), rules, decks, resume: true });
  else if (daily !== null) {
    const level = DAILY_LEVELS.find((one) => one === link.get("grade"));
    require((isDay(daily) || daily === "today") && (level || !link.has("grade")), "bad_link");
    // A date names the same cards for everyone, while "today" follows the player's settings.
    const { settings, go } = app;
    if (daily !== "today") return go.playDaily(rules, daily, level);
    const played = link.has("rules") ? rules : settings.rules;
    await go.playDaily(played, app.today(), level ?? levelFitting(settings));
  } else if (round !== null) {
    const deals = round.split("-").map(dealNumber);
    const grade = LEVELS.find((level) => level === link.get("grade"));
    const winnable_only = link.get("winnable") !== "0";
    await openRound(app, { deals, ...terms, grade, winnable_only }, terms);
  } else {
    const games = app.saved.openGames().filter(({ status }) => status === "playing");
    const waiting = games.find((game) => game.kind === "casual" && game.rules === rules);
    await (waiting ? app.go.resume(waiting.id) : app.go.play({ rules }));
  }
}

/** @param {App} app @param {unknown} error */
function explainLink({ sheets, t }, error) {
  if (!(error instanceof GolfError)) throw error;
  const hasCause = NOT_THE_LINK.includes(error.code) || error.code.startsWith("board_");
  sheets.tell("page.badLink", hasCause ? sayError(t, error) : t("error.bad_link"));
}

/** Continue or start the round, or show its scorecard if the player has finished it. @param {App} app @param {GameRequest} asked @param {Terms} terms */
async function openRound(app, asked, terms) {
  const alike = app.saved.scorecards().filter((card) => suits(card, asked, terms));
  const [playing, finished] = ["playing", "finished"].map((wanted) =>
    alike.find(({ status, round }) => status === wanted && !round.fork_of),
  );
  if (playing) await app.go.continueRound(playing.round.id);
  else if (finished) await app.open.scorecard(finished.round.id);
  else await app.go.playRound(asked);
}

/** @param {URLSearchParams} link */
function termsIn(link) {
  const terms = {
    rules: link.get("rules") ?? DEFAULTS.rules,
    decks: Number(link.get("decks") ?? DEFAULTS.decks),
    scoring: link.get("scoring") ?? DEFAULTS.scoring,
  };
  for (const [name, value] of Object.entries(terms)) require(isSetting(name, value), "bad_link");
  return /** @type {Terms} */ (terms);
}
