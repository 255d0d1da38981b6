// Sending a challenge, taking one up, and coming back to it.

/** @import {App} from "../../app/app.js" */
/** @import {Challenge} from "../../club/friends/challenge-link.js" */
/** @import {Line} from "../../club/friends/challenge.js" */
/** @import {Sheet} from "../../ui/sheets.js" */
import { played, startGame, startRound } from "../../club/commands.js";
import * as club from "../../club/friends/challenge.js";
import { readChallenge, writeChallenge } from "../../club/friends/challenge-link.js";
import { levelOf } from "../../club/play/daily.js";
import { gradeOf } from "../../club/play/dealer.js";
import { familyOf } from "../../club/play/game.js";
import { termsOf } from "../../club/settings.js";
import { accept } from "../../device/challenges.js";
import { LEVELS, LONGEST_NICKNAME } from "../../facts.js";
import { GolfError } from "../../game/errors.js";
import { button, h } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { challengeName, friendName, labels, termsName } from "../../ui/names.js";
import { aside, field, figures, row, rows, section } from "../../ui/parts.js";
import { pictureOf } from "../../ui/picture.js";
import { sayError } from "../../ui/refusals.js";
import { linkTo, shareButtons } from "../../ui/share.js";
import { compare } from "./comparison.js";

/** @typedef {{link: string, challenge: Challenge, theirs: Line[]}} Received */

// The player's own play of the cards may be on its way from another device.
const SYNC_PATIENCE_MS = 1000;

/** @param {App} app @param {string} id of a finished hole or round */
export function sendChallenge(app, id, isReply = false) {
  const { t } = app;
  const [own, lines] = [club.challengeOf(app.saved, id, ""), club.linesOf(app.saved, id)];
  const result = t(`challenge.result.${club.isAided(lines) ? "helped" : "unaided"}`, {
    scoring: t(`terms.tally.${own.scoring}`),
    total: club.totalOf(lines, own.scoring),
  });
  const message = [
    labels(t("page.name"), challengeName(t, own), termsName(t, own)),
    pictureOf(lines),
    sentences(result, t(isReply ? "challenge.replyText" : "challenge.dare")),
  ].join("\n");
  const name = field(t("challenge.nickname"), {
    value: app.profile.info.nickname,
    maxlength: LONGEST_NICKNAME,
  });
  const text = () => {
    const nickname = name.input.value;
    void app.profile.note({ nickname });
    return `${message}\n${linkTo("challenge", writeChallenge({ ...own, nickname }))}`;
  };
  app.sheets.open(
    isReply ? "challenge.reply" : "challenge.send",
    "",
    h("p", { class: "message-preview" }, message),
    aside(t("challenge.about")),
    name.element,
    shareButtons(app, text, t("challenge.copied")),
  );
}

/** @param {App} app @param {string} link */
export async function openChallenge(app, link) {
  const { t } = app;
  let received;
  try {
    const challenge = readChallenge(link);
    received = { link, challenge, theirs: await club.replayed(challenge, app.engine) };
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    const isDamaged = error.code === "bad_challenge";
    return app.sheets.tell("page.badLink", isDamaged ? t("error.bad_link") : sayError(t, error));
  }
  const { challenge, theirs } = received;
  const { info, saved } = app.profile;
  const taken = info.challenges.find((one) => one.link === link)?.family ?? "";
  if (!taken) await app.sync.within(SYNC_PATIENCE_MS);
  // A link does not say who made it, and only the device that did knows the nickname.
  const mayBeOwn = !taken && (!info.nickname || info.nickname.trim() === challenge.nickname);
  if (mayBeOwn && club.hasPlayed(saved, theirs))
    return app.sheets.tell("challenge.title", t("challenge.own"));
  const [sheet, answers] = [app.sheets.open("challenge.title", ""), club.answersTo(saved, theirs)];
  if (!answers.length) return invite(app, sheet, received, club.stateOf(saved, taken) && taken);
  void remember(app, received, answers[0]);
  await compare(app, sheet, received, answers);
}

/** The way back to each challenge that was taken up or answered here. @param {App} app */
export function challengesSection(app) {
  const { t } = app;
  const listed = app.profile.info.challenges.map(({ link, nickname }) => {
    const challenge = readChallenge(link);
    return row(
      friendName(t, nickname),
      labels(challengeName(t, challenge), termsName(t, challenge)),
      button(t, "leagues.open", () => openChallenge(app, link), "small"),
    );
  });
  return listed.length > 0 && section(t("challenge.list"), rows(listed));
}

/** A game that was begun without the challenge keeps its own scoring. @param {App} app @param {Received} received @param {string} family @param {Challenge["scoring"]} [scoring] */
function remember(
  app,
  { link, challenge, theirs },
  family,
  scoring = club.gamesOf(app.saved, family)[0].scoring,
) {
  const tallies = theirs.map((line) => club.tallyOf(line, scoring));
  return accept(app.profile, { link, family, nickname: challenge.nickname, tallies });
}

/** @param {App} app @param {Sheet} sheet @param {Received} received @param {string | null} begun the player's hole or round */
function invite(app, sheet, received, begun) {
  const { t } = app;
  const { challenge, theirs } = received;
  const [key, name] = [theirs.length > 1 ? "round" : "hole", friendName(t, challenge.nickname)];
  const total = t.number(club.totalOf(theirs, challenge.scoring));
  /** @param {string} id */
  const goOn = (id) => (theirs.length > 1 ? app.go.continueRound(id) : app.go.resume(id));
  sheet.paint(
    h("img", { class: "crest", src: "img/icon.svg", alt: "" }),
    h("p", { class: "lead name" }, t(`challenge.invites.${key}`, { name })),
    aside(labels(challengeName(t, challenge), termsName(t, challenge))),
    figures([[t("challenge.toBeat"), total]]),
    h(
      "p",
      {},
      sentences(
        t(club.isAided(theirs) ? "challenge.wasHelped" : "challenge.wasUnaided"),
        t(challenge.scoring === "points" ? "challenge.higherWins" : "challenge.lowerWins"),
      ),
    ),
    h(
      "div",
      { class: "actions" },
      begun
        ? button(t, "round.continue", () => goOn(begun), "primary")
        : button(t, "challenge.play", () => takeUp(app, received), "primary"),
    ),
  );
}

/** @param {App} app @param {Received} received */
function takeUp(app, received) {
  const { challenge, theirs } = received;
  const [saved, { daily }, [first]] = [app.saved, challenge, theirs];
  const asked = { ...termsOf(challenge), resume: true };
  /** @returns {Promise<import("../../club/commands.js").Outcome>} */
  async function deal(now = app.now()) {
    if (!first.deal) {
      return played(await club.unnumberedGame(app.chance.id(), challenge, first, now, app.engine));
    }
    const deals = theirs.flatMap((line) => line.deal ?? []);
    if (deals.length > 1) {
      // The link does not say what the round was dealt as. Starting it checks every hole.
      const found = await gradeOf(first.deal, challenge, app.engine);
      const grade = LEVELS.slice(0, challenge.decks > 1 ? 1 : undefined).find(
        (one) => one === found,
      );
      const round = { ...asked, deals, grade, winnable_only: true };
      return startRound(saved, round, now, app.chance, app.engine);
    }
    const cards = daily
      ? { daily, grade: levelOf({ daily, deal: first.deal }), utc_offset: app.utcOffset() }
      : { deal: first.deal };
    return startGame(saved, { ...asked, ...cards }, now, app.chance, app.engine);
  }
  return app.go.switchTo(async () => {
    const outcome = await deal();
    void remember(app, received, familyOf(outcome[0]), outcome[0].scoring);
    return outcome;
  });
}
