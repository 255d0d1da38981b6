// Sending a challenge, taking one up, and setting the two results side by side.

/** @import {App} from "../../app/app.js" */
/** @import {Split} from "../../club/coach/findings.js" */
/** @import {Challenge} from "../../club/friends/challenge-link.js" */
/** @import {Line} from "../../club/friends/challenge.js" */
/** @import {Scoring} from "../../facts.js" */
/** @import {T} from "../../ui/language.js" */
/** @import {Sheet} from "../../ui/sheets.js" */
import { sum } from "../../club/builtins.js";
import { splitOf } from "../../club/coach/analysis.js";
import { played, startGame, startRound } from "../../club/commands.js";
import * as club from "../../club/friends/challenge.js";
import { readChallenge, writeChallenge } from "../../club/friends/challenge-link.js";
import { levelOf } from "../../club/play/daily.js";
import { familyOf, startOf } from "../../club/play/game.js";
import { termsOf } from "../../club/settings.js";
import { SHOWN } from "../../device/analyst/analyst.js";
import { accept } from "../../device/challenges.js";
import { LONGEST_NICKNAME } from "../../facts.js";
import { GolfError } from "../../game/errors.js";
import { split } from "../../game/position.js";
import { button, h } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { dayName, friendName, labels, sayWinner, signed, termsName } from "../../ui/names.js";
import { aside, field, figures } from "../../ui/parts.js";
import { sayError } from "../../ui/refusals.js";
import { linkTo, shareButtons } from "../../ui/share.js";

/** @typedef {{link: string, challenge: Challenge, theirs: Line[]}} Received */

// The player's own play of the cards may be on its way from another device.
const SYNC_PATIENCE_MS = 1000;

/** @param {App} app @param {string} id of a finished hole or round */
export function sendChallenge(app, id, isReply = false) {
  const { t } = app;
  const [own, lines] = [club.challengeOf(app.saved, id, ""), club.linesOf(app.saved, id)];
  const result = t(`challenge.result.${isAided(lines) ? "helped" : "unaided"}`, {
    scoring: t(`terms.tally.${own.scoring}`),
    total: totalOf(lines, own.scoring),
  });
  const message = [
    labels(t("page.name"), nameOf(t, own), termsName(t, own)),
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
  const taken = app.profile.info.challenges.find((one) => one.link === link)?.family ?? "";
  const state = club.stateOf(app.saved, taken);
  if (!state) await app.sync.within(SYNC_PATIENCE_MS);
  const answer = state ? state === "finished" && taken : club.answerTo(app.saved, received.theirs);
  const sheet = app.sheets.open("challenge.title", "");
  if (answer) await compare(app, sheet, received, answer);
  else invite(app, sheet, received, state ? taken : null);
}

/** @param {App} app @param {Sheet} sheet @param {Received} received @param {string | null} begun the player's hole or round */
function invite(app, sheet, received, begun) {
  const { t } = app;
  const { challenge, theirs } = received;
  const [key, name] = [theirs.length > 1 ? "round" : "hole", friendName(t, challenge.nickname)];
  const total = t.number(totalOf(theirs, challenge.scoring));
  /** @param {string} id */
  const goOn = (id) => (theirs.length > 1 ? app.go.continueRound(id) : app.go.resume(id));
  sheet.paint(
    h("img", { class: "crest", src: "img/icon.svg", alt: "" }),
    h("p", { class: "lead name" }, t(`challenge.invites.${key}`, { name })),
    aside(labels(nameOf(t, challenge), termsName(t, challenge))),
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
        ? button(t, "round.continue", () => goOn(begun), "primary")
        : button(t, "challenge.play", () => takeUp(app, received), "primary"),
    ),
  );
}

/** @param {App} app @param {Received} received */
function takeUp(app, { link, challenge, theirs }) {
  const [saved, { daily, nickname }, [first]] = [app.saved, challenge, theirs];
  const asked = { ...termsOf(challenge), resume: true };
  /** @returns {Promise<import("../../club/commands.js").Outcome>} */
  async function deal(now = app.now()) {
    if (!first.deal) {
      return played(await club.unnumberedGame(app.chance.id(), challenge, first, now, app.engine));
    }
    const deals = theirs.flatMap((line) => line.deal ?? []);
    if (deals.length > 1)
      return startRound(
        saved,
        { ...asked, deals, winnable_only: true },
        now,
        app.chance,
        app.engine,
      );
    const cards = daily
      ? { daily, grade: levelOf({ daily, deal: first.deal }), utc_offset: app.utcOffset() }
      : { deal: first.deal };
    return startGame(saved, { ...asked, ...cards }, now, app.chance, app.engine);
  }
  return app.go.switchTo(async () => {
    const outcome = await deal();
    // A game that was in progress already keeps its own scoring.
    const tallies = theirs.map((line) => club.tallyOf(line, outcome[0].scoring));
    void accept(app.profile, { link, family: familyOf(outcome[0]), nickname, tallies });
    return outcome;
  });
}

/** @param {App} app @param {Sheet} sheet @param {Received} received @param {string} answer the player's hole or round */
async function compare(app, sheet, { challenge, theirs }, answer) {
  const { t } = app;
  const ours = club.linesOf(app.saved, answer);
  const [{ scoring }] = club.gamesOf(app.saved, answer);
  const [sides, name] = [[ours, theirs], friendName(t, challenge.nickname)];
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
    const onclick = () => app.open.watch(names[side], sides[side][hole]);
    const attributes = { type: "button", class: "mark", "aria-label": label, onclick };
    return h("div", {}, h("button", attributes, t.number(score)), splits[side][hole]);
  };
  const isRound = ours.length > 1;
  const splits = sides.map((lines) => lines.map(() => h("small", { class: "split" })));
  const [luck, decisions] = [0, 1].map(() => sides.map(() => h("span", {}, "…")));
  const header = [isRound ? t("round.hole") : t("challenge.player"), ...names];
  sheet.paint(
    h("p", { class: "lead name" }, sayWinner(t, totals[0], totals[1], scoring, challenge.nickname)),
    aside(labels(nameOf(t, challenge), termsName(t, { ...challenge, scoring }))),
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
          totals.map((total) => t.number(total)),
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
      !isRound && button(t, "challenge.watch", () => app.open.watch(name, theirs[0])),
      button(t, "challenge.reply", () => sendChallenge(app, answer, true), "primary"),
    ),
  );

  if (challenge.decks > 1) return;
  const engine = app.analyst.engine(SHOWN, sheet.closed);
  /** @type {Split[][]} */
  const found = [[], []];
  for (const [hole, side] of ours.flatMap((_, n) => [
    [n, 0],
    [n, 1],
  ])) {
    const played = sides[side][hole];
    const parts = await splitOf(startOf(played), split(played.moves), engine);
    found[side].push(parts);
    splits[side][hole].textContent = t("challenge.split", {
      luck: signed(t, parts.luck ?? 0),
      decisions: signed(t, parts.decision_cost ?? 0),
    });
    // A sum of some of the holes would read as the round's.
    if (found[side].length < ours.length) continue;
    luck[side].textContent = signed(
      t,
      sum(found[side], (one) => one.luck ?? 0),
    );
    decisions[side].textContent = signed(
      t,
      sum(found[side], (one) => one.decision_cost ?? 0),
    );
  }
}

/** @param {Line[]} lines @param {Scoring} scoring */
const totalOf = (lines, scoring) => sum(lines, (line) => club.tallyOf(line, scoring));

/** @param {Line[]} lines */
const isAided = (lines) => lines.some(({ helped }) => helped);

/** A daily deal goes by its date, since its number would let a friend rehearse it. @param {T} t @param {Challenge} challenge */
function nameOf(t, { daily, holes: [{ deal }, second] }) {
  const level = levelOf({ daily, deal });
  if (daily)
    return labels(dayName(t, daily, { dateStyle: "medium" }), level && t(`daily.name.${level}`));
  if (second) return t("round.title");
  return deal ? t("terms.deal", { deal }) : t("league.hole");
}
