// This deal, a deal by number, and the other games in progress.

/** @import {App} from "../../app/app.js" */
/** @import {Summary} from "../../club/play/game.js" */
import { unfinished } from "../../club/history/records.js";
import { button } from "../../ui/dom.js";
import { gameName, labels, termsName } from "../../ui/names.js";
import { aside, entry, row, rows, section } from "../../ui/parts.js";
import { shareGame } from "../../ui/share.js";

/** @param {App} app */
export function openDeal(app) {
  const { t } = app;
  const game = app.game;
  if (!game) return;
  const field = { inputmode: "numeric", enterkeyhint: "go", placeholder: t("deals.example") };
  const others = unfinished(app.saved.openGames())
    .filter(({ id }) => id !== game.id)
    .slice(0, 20);
  app.sheets.open(
    "deals.title",
    "",
    section(
      t("deals.onTable"),
      rows(
        row(
          gameName(t, game),
          termsName(t, game),
          game.deal && button(t, "share.link", () => shareGame(app), "small"),
          game.is_open && button(t, "deals.resign", () => app.go.resign(), "small"),
        ),
      ),
    ),
    section(
      t("deals.numbered"),
      entry(t("deals.field"), field, t("deals.deal"), (text) => playTyped(app, text)),
      aside(t("deals.terms", { terms: termsName(t, app.settings) })),
    ),
    others.length > 0 &&
      section(t("deals.others"), rows(others.map((game) => unfinishedRow(app, game)))),
  );
}

/** Checked here, so that a slip is caught before the player is asked to leave a game. */
function playTyped(/** @type {App} */ app, /** @type {string} */ text) {
  const deal = text.normalize("NFKC").replace(/[\s,#]|\.(?=\d{3}\b)/g, "");
  if (/^0*[1-9]\d{0,19}$/.test(deal)) return app.go.newDeal(deal);
  app.messages.notify(app.t("deals.notADeal", { text }), { error: true });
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
