// Sending a challenge, taking one up, and setting the two results side by side.

import { sum } from "../../club/builtins.js";
import { played, startGame, startRound } from "../../club/commands.js";
/** @import {Line} from "../../club/friends/challenge.js" */
/** @import {Challenge} from "../../club/friends/challenge-link.js" */
/** @import {Findings} from "../../club/coach/findings.js" */
/** @import {Scoring} from "../../game/scoring.js" */
/** @import {Sheet} from "../sheet.js" */
import * as club from "../../club/friends/challenge.js";
import { readChallenge, writeChallenge } from "../../club/friends/challenge-link.js";
import { familyOf } from "../../club/play/game.js";
import { termsOf } from "../../club/settings.js";
import { accept } from "../../device/challenges.js";
import { chance } from "../../device/chance.js";
import { profile, syncNow, utcOffset } from "../../device/device.js";
import { engine } from "../../device/engine.js";
import { findingsOfLine } from "../../device/reviews.js";
import { GolfError } from "../../game/errors.js";
import { split } from "../../game/position.js";
import { continueRound, resume, switchTo } from "../../navigation.js";
import { button, h } from "../../ui/dom.js";
import { number, percent, sentences, t } from "../../ui/language.js";
import { sayError } from "../../ui/refusals.js";
import { dayName, friendName, labels, sayWinner, signed, termsName } from "../../ui/words.js";
import { aside, field, figures } from "../parts.js";
import { linkTo, shareButtons } from "../play/share.js";
import { watch } from "../review/watch.js";
import { openSheet, tell } from "../sheet.js";

/** @typedef {{link: string, challenge: Challenge, theirs: Line[]}} Received */

// The player's own play of the cards may be on its way from another device.
const SYNC_PATIENCE_MS = 1000;

/** @param {string} id of a finished hole or round */
export function sendChallenge(id, isReply = false) {
  const [own, lines] = [club.challengeOf(profile.saved, id, ""), club.linesOf(profile.saved, id)];
  const result = t(`challenge.result.${isAided(lines) ? "helped" : "unaided"}`, {
    scoring: t(`terms.tally.${own.scoring}`),
    total: totalOf(lines, own.scoring),
  });
  const message = [
    labels(t("page.name"), nameOf(own), termsName(own)),
    sentences(result, t(isReply ? "challenge.replyText" : "challenge.dare")),
  ].join("\n");
  const name = field(t("challenge.nickname"), { value: profile.info.nickname, maxlength: 24 });
  const text = () => {
    const nickname = name.input.value;
    void profile.note({ nickname });
    return `${message}\n${linkTo("challenge", writeChallenge({ ...own, nickname }))}`;
  };
  openSheet(
    isReply ? "challenge.reply" : "challenge.send",
    "",
    h("p", { class: "message-preview" }, message),
    aside(t("challenge.about")),
    name.element,
    shareButtons(text, t("challenge.copied")),
  );
}

/** @param {string} link */
export async function openChallenge(link) {
  let received;
  try {
    const challenge = readChallenge(link);
    received = { link, challenge, theirs: await club.replayed(challenge, engine) };
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    const isDamaged = error.code === "bad_challenge";
    return tell("page.badLink", isDamaged ? t("error.bad_link") : sayError(error));
  }
  const taken = profile.info.challenges.find((one) => one.link === link)?.family ?? "";
  const state = club.stateOf(profile.saved, taken);
  if (!state)
    await Promise.race([syncNow(), new Promise((on) => setTimeout(on, SYNC_PATIENCE_MS))]);
  const answer = state
    ? state === "finished" && taken
    : club.answerTo(profile.saved, received.theirs);
  const sheet = openSheet("challenge.title", "");
  if (answer) await compare(sheet, received, answer);
  else invite(sheet, received, state ? taken : null);
}

/** @param {Sheet} sheet @param {Received} received @param {string | null} begun the player's hole or round */
function invite(sheet, received, begun) {
  const { challenge, theirs } = received;
  const [key, name] = [theirs.length > 1 ? "round" : "hole", friendName(challenge.nickname)];
  const total = number(totalOf(theirs, challenge.scoring));
  const goOn = theirs.length > 1 ? continueRound : resume;
  sheet.paint(
    h("img", { class: "crest", src: "img/icon.svg", alt: "" }),
    h("p", { class: "lead name" }, t(`challenge.invites.${key}`, { name })),
    aside(labels(nameOf(challenge), termsName(challenge))),
    figures([[t("challenge.toBeat"), total]]),
    h(
      "p",
      {},
      sentences(
        t(isAided(theirs) ? "challenge.wasHelped" : "challenge.wasUnaided"),
        t(challenge.scoring === "points" ? "challenge.higherWins" : "challenge.lowerWins"),
      ),
    ),
    h(
      "div",
      { class: "actions" },
      begun
        ? button("round.continue", () => goOn(begun), "primary")
        : button("challenge.play", () => takeUp(received), "primary"),
    ),
  );
}

/** @param {Received} received */
function takeUp({ link, challenge, theirs }) {
  const [{ saved }, { daily, nickname }, [first]] = [profile, challenge, theirs];
  const wish = { ...termsOf(challenge), resume: true };
  /** @returns {Promise<import("../../club/commands.js").Outcome>} */
  async function deal(now = Date.now()) {
    if (!first.deal) {
      return played(await club.unnumberedGame(chance.id(), challenge, first, now, engine));
    }
    const deals = theirs.flatMap((line) => line.deal ?? []);
    if (deals.length > 1)
      return startRound(saved, { ...wish, deals, winnable_only: true }, now, chance, engine);
    const cards = daily ? { daily, utc_offset: utcOffset() } : { deal: first.deal };
    return startGame(saved, { ...wish, ...cards }, now, chance, engine);
  }
  return switchTo(async () => {
    const outcome = await deal();
    // A game that was in progress already keeps its own scoring.
    const tallies = theirs.map((line) => club.tallyOf(line, outcome[0].scoring));
    void accept({ link, family: familyOf(outcome[0]), nickname, tallies });
    return outcome;
  });
}

/** @param {Sheet} sheet @param {Received} received @param {string} answer the player's hole or round */
async function compare(sheet, { challenge, theirs }, answer) {
  const ours = club.linesOf(profile.saved, answer);
  const [{ scoring }] = club.gamesOf(profile.saved, answer);
  const [sides, name] = [[ours, theirs], friendName(challenge.nickname)];
  const names = [t("challenge.you"), name];
  const totals = sides.map((lines) => totalOf(lines, scoring));

  /** @param {import("../../ui/dom.js").Leaf} title @param {import("../../ui/dom.js").Leaf[]} cells */
  const line = (title, cells) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      cells.map((cell) => h("td", {}, cell)),
    );
  /** @param {number} side @param {number} hole */
  const mark = (side, hole) => {
    const score = club.tallyOf(sides[side][hole], scoring);
    const label = t(`challenge.watchHole.${side ? "theirs" : "yours"}`, { score, hole: hole + 1 });
    const onclick = () => watch(names[side], sides[side][hole]);
    const attributes = { type: "button", class: "mark", "aria-label": label, onclick };
    return h("button", attributes, number(score));
  };
  const isRound = ours.length > 1;
  const [luck, decisions] = [0, 1].map(() => sides.map(() => h("span", {}, "…")));
  const header = [isRound ? t("round.hole") : t("challenge.player"), ...names];
  sheet.paint(
    h("p", { class: "lead name" }, sayWinner(totals[0], totals[1], scoring, challenge.nickname)),
    aside(labels(nameOf(challenge), termsName({ ...challenge, scoring }))),
    h(
      "table",
      { class: "scorecard duel" },
      h("caption", { class: "unseen" }, t("round.scorecard")),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          header.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      isRound &&
        h(
          "tbody",
          {},
          ours.map((_, n) => line(n + 1, [mark(0, n), mark(1, n)])),
        ),
      h(
        "tfoot",
        {},
        line(
          t(`terms.tally.${scoring}`),
          totals.map((total) => number(total)),
        ),
        challenge.decks === 1 && [
          line(t("watch.luck"), luck),
          line(t("watch.decisions"), decisions),
        ],
        line(
          t("challenge.unaided"),
          sides.map((lines) => t(isAided(lines) ? "challenge.no" : "challenge.yes")),
        ),
      ),
    ),
    aside(
      sentences(
        isRound && t("challenge.tapScore"),
        t(challenge.decks === 1 ? "watch.about" : "review.twoDecks"),
      ),
    ),
    h(
      "div",
      { class: "actions pinned" },
      !isRound && button("challenge.watch", () => watch(name, theirs[0])),
      button("challenge.reply", () => sendChallenge(answer, true), "primary"),
    ),
  );

  for (const [side, lines] of challenge.decks === 1 ? sides.entries() : []) {
    /** @type {Findings[]} */
    const found = [];
    for (const one of lines) {
      if (!sheet.dialog.open) return;
      if (isRound) luck[side].textContent = percent(found.length / lines.length);
      found.push(await findingsOfLine(one, split(one.moves)));
    }
    luck[side].textContent = signed(sum(found, (one) => one.luck ?? 0));
    decisions[side].textContent = signed(sum(found, (one) => one.decision_cost ?? 0));
  }
}

/** @param {Line[]} lines @param {Scoring} scoring */
const totalOf = (lines, scoring) => sum(lines, (line) => club.tallyOf(line, scoring));

/** @param {Line[]} lines */
const isAided = (lines) => lines.some(({ helped }) => helped);

/** A daily deal goes by its date, since its number would let a friend rehearse it. @param {Challenge} challenge */
function nameOf({ daily, holes: [{ deal }, second] }) {
  if (daily) return dayName(daily, { dateStyle: "medium" });
  if (second) return t("round.title");
  return deal ? t("terms.deal", { deal }) : t("league.hole");
}
