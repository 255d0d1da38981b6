// Sending a challenge, taking one up, and coming back to it.

/** @import {App} from "../../app/app.js" */
/** @import {Play} from "../../club/friends/challenge-link.js" */
/** @import {DealtPlay} from "../../club/friends/challenge.js" */
/** @import {Sheet} from "../../ui/sheets.js" */
import { sum } from "../../club/builtins.js";
import * as club from "../../club/friends/challenge.js";
import { readChallenge } from "../../club/friends/challenge-link.js";
import { summaryOf } from "../../club/play/game.js";
import { duelFor, keepChallenge, receivedBy } from "../../device/challenges.js";
import { LONGEST_NICKNAME } from "../../facts.js";
import { GolfError } from "../../game/errors.js";
import { button, h } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { challengeName, friendName, labels, termsName } from "../../ui/names.js";
import { actions, aside, field, figures, row, rows, section } from "../../ui/parts.js";
import { pictureOf } from "../../ui/picture.js";
import { sayError } from "../../ui/refusals.js";
import { linkTo, reopenAfterReload, shareButtons } from "../../ui/share.js";
import { compare } from "./comparison.js";

// The player's own play of the cards may be on its way from another device.
const SYNC_PATIENCE_MS = 1000;

/**
 * @param {App} app @param {string} id of a finished hole or round
 * @param {DealtPlay & {replyTo?: Play}} challenge what to send, if not that game as it stands
 */
export function sendChallenge(app, id, challenge = club.challengeOf(app.saved, id, "")) {
  const [{ t }, { replyTo, scoring }] = [app, challenge];
  const result = t(`challenge.result.${club.isAided(challenge) ? "helped" : "unaided"}`, {
    scoring: t(`terms.tally.${scoring}`),
    total: club.totalOf(challenge),
  });
  const best =
    id && sum(club.gamesOf(app.saved, id), (game) => summaryOf(game).best_possible ?? NaN);
  const isUnbeatable = club.totalOf(challenge) === best;
  const message = [
    labels(document.title, challengeName(t, challenge), termsName(t, challenge)),
    pictureOf(challenge.holes),
    sentences(result, !replyTo && t(isUnbeatable ? "result.perfect" : "challenge.dare")),
  ].join("\n");
  const name = field(t("challenge.nickname"), {
    value: app.nickname,
    maxlength: LONGEST_NICKNAME,
  });
  const text = () => {
    const nickname = name.input.value;
    app.nickname = nickname;
    return `${message}\n${linkTo("challenge", keepChallenge(app, { ...challenge, nickname }, id))}`;
  };
  app.sheets.open(
    replyTo ? "challenge.reply" : "challenge.send",
    "",
    h("p", { class: "message-preview" }, message),
    !replyTo && aside(t("challenge.about")),
    name.element,
    shareButtons(app, text, t("challenge.copied")),
  );
}

/** @param {App} app @param {string} link */
export async function openChallenge(app, link) {
  const { t } = app;
  let challenge;
  try {
    challenge = await club.replayed(readChallenge(link), app.engine);
    if (challenge.replyTo) await club.replayed(challenge.replyTo, app.engine);
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    const isDamaged = error.code === "bad_challenge";
    return app.sheets.tell("page.badLink", isDamaged ? t("error.bad_link") : sayError(t, error));
  }
  if (!duelFor(app.profile, challenge)?.isSent) await app.sync.within(SYNC_PATIENCE_MS);
  const duel = duelFor(app.profile, challenge);
  if (!duel) return app.sheets.tell("challenge.title", t("challenge.own"));
  keepChallenge(app, challenge);
  const [sheet, { ours }] = [app.sheets.open("challenge.title", ""), duel];
  if (ours) return compare(app, sheet, { ...duel, ours }, challenge.holes);
  reopenAfterReload(app, sheet, "challenge", link);
  invite(app, sheet, challenge, duel.game);
}

/** The way back to each challenge or reply that was opened. @param {App} app */
export function challengesSection(app) {
  const { t } = app;
  const listed = receivedBy(app.profile).map(({ link, challenge }) =>
    row(
      friendName(t, challenge.nickname),
      labels(challengeName(t, challenge), termsName(t, challenge)),
      button(t, "leagues.open", () => openChallenge(app, link), "small"),
    ),
  );
  return listed.length > 0 && section(t("challenge.list"), rows(listed));
}

/** @param {App} app @param {Sheet} sheet @param {DealtPlay} challenge @param {string} [id] of the player's open hole or round */
function invite(app, sheet, challenge, id) {
  const { t, go, saved } = app;
  const isRound = challenge.holes.length > 1;
  const name = friendName(t, challenge.nickname);
  const isBegun = id && club.gamesOf(saved, id).some((game) => summaryOf(game).begun);
  const start = () =>
    club.takeUp(saved, challenge, app.utcOffset(), app.now(), app.chance, app.engine);
  const play = () => (!id ? go.switchTo(start) : isRound ? go.continueRound(id) : go.resume(id));
  sheet.paint(
    h("img", { class: "crest", src: "img/icon.svg", alt: "" }),
    h("p", { class: "lead name" }, t(`challenge.invites.${isRound ? "round" : "hole"}`, { name })),
    aside(labels(challengeName(t, challenge), termsName(t, challenge))),
    figures([[t(`terms.tally.${challenge.scoring}`), t.number(club.totalOf(challenge))]]),
    h(
      "p",
      {},
      sentences(
        t(club.isAided(challenge) ? "challenge.wasHelped" : "challenge.wasUnaided"),
        t(challenge.scoring === "points" ? "challenge.higherWins" : "challenge.lowerWins"),
      ),
    ),
    actions(button(t, isBegun ? "round.continue" : "challenge.play", play, "primary")),
  );
}
