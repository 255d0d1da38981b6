// This deal, what to deal next, a deal by number or of one's own, and the other games in progress.

/** @import {App} from "../../app/app.js" */
/** @import {OwnGame} from "../../club/own/game.js" */
/** @import {Game} from "../../device/sessions/session.js" */
/** @import {Summary} from "../../club/play/game.js" */
import { unfinished } from "../../club/history/records.js";
import { holeOf } from "../../club/own/game.js";
import { score } from "../../game/position.js";
import { button, h, repaint } from "../../ui/dom.js";
import { gameName, labels, rankSign, sayBest, termsName } from "../../ui/names.js";
import { actions, aside, entry, row, rows, section } from "../../ui/parts.js";
import { linkEntry, shareGame } from "../../ui/share.js";
import { change, dealPickers } from "../settings/dealing.js";

/** @param {App} app */
export function openDeal(app) {
  const { t } = app;
  const game = app.game;
  if (!game) return;
  const field = { inputmode: "numeric", enterkeyhint: "go", placeholder: t("deals.example") };
  const others = [
    ...unfinished(app.saved.openGames())
      .filter(({ id, status }) => id !== game.id && status === "playing")
      .slice(0, 20)
      .map((other) => unfinishedRow(app, other)),
    ...(app.saved.lists.own_games ?? [])
      .toReversed()
      .filter((other) => other.id !== game.id && holeOf(other).status === "playing")
      .map((other) => ownRow(app, other)),
  ];
  const top = h("div");
  const paint = () => repaint(top, app.game && onTable(app, app.game), nextDeal(app));
  paint();
  const { closed } = app.sheets.open(
    "deals.title",
    "",
    top,
    others.length > 0 && section(t("deals.others"), rows(others)),
    section(
      t("deals.numbered"),
      entry(t("deals.field"), field, t("deals.deal"), (text) => playTyped(app, text)),
    ),
    // A league's hole is played with no hints.
    !(game.league && game.is_open) &&
      section(
        t("own.name"),
        aside(t("own.about")),
        button(t, "own.enter", () => app.open.entry()),
      ),
    section(t("link.title"), linkEntry(app)),
  );
  app.on("game", paint, closed);
}

/** @param {App} app @param {Game} game */
function onTable(app, game) {
  const { t } = app;
  const share = (game.deal || game.own) && button(t, "share.link", () => shareGame(app), "small");
  const resign = game.is_open && button(t, "deals.resign", () => app.go.resign(), "small");
  const name = row(gameName(t, game), termsName(t, game), share, resign);
  return section(t("deals.onTable"), rows(name), game.own && ownChoices(app, game));
}

/** @param {App} app */
function nextDeal(app) {
  const deal = button(app.t, "table.newDeal", () => app.go.newDeal(), "primary");
  return section(app.t("deals.next"), dealPickers(app, change), deal);
}

/** @param {App} app @param {Game} game of the player's own deal */
function ownChoices(app, { id, best_possible: best }) {
  const { t } = app;
  const line = typeof best === "number" && button(t, "own.line", () => app.open.line(id));
  const correct = button(t, "own.correct", () => app.open.entry(id));
  return [line && aside(sayBest(t, best)), actions(correct, line)];
}

/** It is told from the others by its free cards. @param {App} app @param {OwnGame} game */
function ownRow(app, game) {
  const [{ t }, { position }] = [app, holeOf(game)];
  const free = position.columns.flatMap((column) => column.slice(-1).map(rankSign));
  return row(
    labels(t("own.name"), free.join(" ")),
    labels(t(`terms.rules.${position.rules}`), t("deals.left", { count: score(position) })),
    button(t, "deals.resume", () => app.go.playOwn(game.id), "small"),
  );
}

/** Checked here, so that a slip is caught before the player is asked to leave a game. */
function playTyped(/** @type {App} */ app, /** @type {string} */ text) {
  const deal = text.normalize("NFKC").replace(/[\s,#]|\.(?=\d{3}\b)/g, "");
  if (/^0*[1-9]\d{0,19}$/.test(deal)) return app.go.newDeal(deal);
  app.messages.notify(app.t("deals.notADeal", { text }));
}

/** @param {App} app @param {Summary} game */
function unfinishedRow(app, game) {
  const { t } = app;
  const detail = labels(termsName(t, game), t("deals.left", { count: game.score }));
  return row(
    gameName(t, game),
    detail,
    button(t, "deals.resume", () => app.go.resume(game.id), "small"),
  );
}
