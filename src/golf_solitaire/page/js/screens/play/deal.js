// This deal, a deal by number, and the other games in progress.

import { unfinished } from "../../club/history/records.js";
import { profile, settings } from "../../device/device.js";
/** @import {Summary} from "../../club/play/game.js" */
import * as session from "../../device/session.js";
import { newDeal, resign, resume } from "../../navigation.js";
import { button } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { notify } from "../../ui/messages.js";
import { gameName, labels, termsName } from "../../ui/words.js";
import { aside, entry, row, rows, section } from "../parts.js";
import { openSheet } from "../sheet.js";
import { shareGame } from "./share.js";

export function openDeal() {
  const game = session.current();
  if (!game) return;
  const field = { inputmode: "numeric", enterkeyhint: "go", placeholder: t("deals.example") };
  const others = unfinished(profile.saved.openGames())
    .filter(({ id }) => id !== game.id)
    .slice(0, 20);
  openSheet(
    "deals.title",
    "",
    section(
      t("deals.onTable"),
      rows(
        row(
          gameName(game),
          termsName(game),
          game.deal && button("share.link", shareGame, "small"),
          game.is_open && button("deals.resign", resign, "small"),
        ),
      ),
    ),
    section(
      t("deals.numbered"),
      entry(t("deals.field"), field, t("deals.deal"), playTyped),
      aside(t("deals.terms", { terms: termsName(settings) })),
    ),
    others.length > 0 && section(t("deals.others"), rows(others.map(unfinishedRow))),
  );
}

/** Checked here, so that a slip is caught before the player is asked to leave a game. */
function playTyped(/** @type {string} */ text) {
  const deal = text.normalize("NFKC").replace(/[\s,#]|\.(?=\d{3}\b)/g, "");
  if (/^0*[1-9]\d{0,19}$/.test(deal)) return newDeal(deal);
  notify(t("deals.notADeal", { text }), { error: true });
}

/** @param {Summary} game */
function unfinishedRow(game) {
  const detail = labels(termsName(game), t("deals.left", { count: game.score }));
  return row(
    gameName(game),
    detail,
    button("deals.resume", () => resume(game.id), "small"),
  );
}
