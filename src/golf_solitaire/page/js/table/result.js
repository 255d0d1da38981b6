// What the table shows when a game has ended or has no more moves. A stuck game can go on, so its
// result lies clear of the cards and the controls, and can be put away.

/** @import {Calendar} from "../club/views.js" */
/** @import {Game} from "../device/session.js" */
import { HOLES } from "../club/play/rounds.js";
import { calendar, roundViews } from "../club/views.js";
import { changeSettings, profile, utcOffset } from "../device/device.js";
import { caddieScore } from "../device/rival.js";
import { goToHole, newDeal, playDaily, playToday } from "../navigation.js";
import { open } from "../screens/open.js";
import { figures } from "../screens/parts.js";
import { challengeButton } from "../screens/play/share.js";
import { confirm } from "../screens/sheet.js";
import { button, byId, h, iconButton, repaint } from "../ui/dom.js";
import { locale, number, sentences, t } from "../ui/language.js";
import { announce } from "../ui/messages.js";
import { standing } from "../ui/words.js";
import { nextGrade, sayCaddie, sayChallenge, sayPar } from "./verdict.js";

// The buttons wake only after this long without a tap, so a flurry of taps cannot press one.
const QUIET_MS = 550;
const LONGEST_FLURRY_MS = 2000;

let showing = "";
let onToggle = () => {};
let wakeTimer = 0;
let patientUntil = 0;
const actions = h("fieldset", { class: "actions" });

addEventListener("pointerdown", () => performance.now() < patientUntil && cutShort(QUIET_MS));
// Tab is never a stray key, and must find the buttons awake.
addEventListener("keydown", ({ key }) => cutShort(key === "Tab" ? 0 : QUIET_MS));

/** Input during the hold brings the result forward. @param {number} hold */
function cutShort(hold) {
  if (!actions.disabled) return;
  for (const entrance of byId("result").getAnimations()) entrance.finish();
  holdActions(hold);
}

/** @param {Game} game @param {number} delay for a celebration, which any input cuts short */
export function showResult(game, delay) {
  const key = `${game.id} ${game.status} ${game.moves} ${locale}`;
  if (key === showing) return updateResult(game);
  showing = key;
  const panel = byId("result");
  const title = h(
    "h2",
    { id: "result-title", tabindex: -1, "aria-describedby": "result-facts" },
    titleOf(game),
  );
  panel.replaceChildren(
    h("img", { src: "img/icon.svg", alt: "" }),
    title,
    h(
      "div",
      { id: "result-facts" },
      scores(game),
      h("p", { id: "result-note" }, noteOn(game)),
      !game.sealed && rivalry(game),
    ),
    actions,
    game.is_open ? iconButton("close", "result.dismiss", dismissResult) : "",
  );
  repaint(actions, choices(game));
  panel.dataset.status = game.status === "stuck" && !game.is_open ? "resigned" : game.status;
  panel.style.animationDelay = `${delay + 150}ms`;
  panel.hidden = false;
  patientUntil = performance.now() + LONGEST_FLURRY_MS;
  holdActions(delay + QUIET_MS);
  if (!document.querySelector("dialog[open]")) title.focus({ preventScroll: true });
  updateResult(game);
}

/** @param {() => void} watcher called when the result is put away or brought back */
export function watchResult(watcher) {
  onToggle = watcher;
}

export const resultIsDismissed = () => showing !== "" && byId("result").hidden;

export function dismissResult() {
  const panel = byId("result");
  if (panel.hidden || panel.dataset.status !== "stuck") return;
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = true;
  onToggle();
  if (hadFocus) byId("message-action").focus();
}

export function recallResult() {
  byId("result").hidden = false;
  byId("result-title").focus();
  onToggle();
}

/** Whether the keyboard's focus was in the result, and so needs a new home. */
export function hideResult() {
  const panel = byId("result");
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = true;
  showing = "";
  return hadFocus;
}

/** Add what depends on the round or on today's date. @param {Game} game */
function updateResult(game) {
  const { saved } = profile;
  if (game.round) {
    const [round] = roundViews(saved, [saved.scorecard(game.round)], Date.now());
    const note = game.is_open ? "result.beforeHole" : "result.round";
    if (!round.holes[0].game?.is_open) addNote(t(note, { standing: standing(round) }));
    if (round.status === "abandoned") repaint(actions, choices({ ...game, round: null }));
  } else if (game.daily) {
    const days = calendar(saved, Date.now(), utcOffset());
    if (game.status === "won") addNote(streakNote(game, days));
    // A stuck game can still be undone and won, which may save its day.
    if (game.daily < days.today && !game.is_open) {
      const today = button("daily.play", () => playToday(game.rules), "wide");
      repaint(actions, choices(game), today);
    }
  }
}

/** It can change while the result shows, and so is spoken by itself. @param {string} text */
function addNote(text) {
  const note = byId("result-note");
  if (note.textContent === text) return;
  note.textContent = text;
  announce(text);
}

/** @param {number} milliseconds */
function holdActions(milliseconds) {
  actions.disabled = milliseconds > 0;
  clearTimeout(wakeTimer);
  wakeTimer = setTimeout(() => {
    actions.disabled = false;
  }, milliseconds);
}

/** @param {Game} game */
function titleOf(game) {
  const ending = game.hole ? "result.holeOver" : "result.gameOver";
  const outcome = t({ won: "result.won", stuck: "result.stuck" }[String(game.status)] ?? ending);
  const par = sayPar(game);
  if (!par) return [outcome];
  const [first, second] = game.status === "won" ? [outcome, par] : [par, outcome];
  return [first, " ", h("small", {}, second)];
}

/** Against a challenger, or else the caddie, which may take a moment more. @param {Game} game */
function rivalry(game) {
  const duel = sayChallenge(game);
  const line = h("p", { id: "result-caddie", role: "status" }, duel || t("rival.playing"));
  if (duel) return line;
  void caddieScore(profile.saved.game(game.id)).then((score) => {
    line.textContent = score === null ? "" : sayCaddie(game, score).join("\n");
  });
  return line;
}

/** @param {Game} game */
function scores({ scoring, tally, best_possible, longest_run }) {
  /** @type {[string, number | null][]} */
  const all = [
    [t(`terms.tally.${scoring}`), tally],
    [t("result.best"), best_possible],
    [t("result.longestRun"), longest_run],
  ];
  return figures(all.flatMap(([name, value]) => (value === null ? [] : [[name, number(value)]])));
}

/** @param {Game} game */
function noteOn(game) {
  if (game.is_open) return "";
  if (game.kind === "practice") return t("result.practice");
  if (game.status !== "won") return t("result.stayed", { count: game.score });
  if (game.tally === game.best_possible) return t("result.perfect");
  return t(game.stock ? "result.spare" : "result.noneSpare", { count: game.stock });
}

/** @param {Game} game @param {Calendar} calendar */
function streakNote(game, calendar) {
  const streak = calendar.streaks.find(({ rules }) => rules === game.rules);
  if (!game.counts_for_streak && String(game.daily) >= calendar.today) return t("daily.early");
  if (!game.counts_for_streak || !streak) return t("result.late");
  return sentences(
    t("result.streak", { count: streak.current }),
    t("result.bestStreak", { count: streak.best }),
  );
}

/** @param {Game} game */
function choices(game) {
  const { round, hole, daily, status, sealed } = game;
  if (sealed) {
    const table = button("league.table", () => open.league(sealed.league.id), "primary");
    return [button("table.newDeal", newDeal), table];
  }
  const review = button("result.review", () => open.review(game));
  /** Going on makes a stuck hole final. @param {() => unknown} goOn */
  const ending = (goOn) => async () => {
    if (!game.is_open || (await confirm("ask.endHole", { count: game.score }))) await goOn();
  };
  let onward = button("table.newDeal", newDeal, "primary");
  if (round && hole && hole < HOLES) {
    onward = button(
      "result.nextHole",
      ending(() => goToHole(round, hole + 1)),
      "primary",
    );
  } else if (round) {
    const label = game.is_open ? "result.finishRound" : "round.scorecard";
    onward = button(
      label,
      ending(() => open.finishedRound(round)),
      "primary",
    );
    if (!game.is_open)
      return [review, onward, button("table.newDeal", newDeal), challengeButton(round)];
  }
  if (round || (game.kind === "practice" && game.deal)) return [review, onward];
  if (daily && status === "resigned") {
    const again = button("result.again", () => playDaily(daily, game.rules));
    return [review, onward, again, challengeButton(game.id)];
  }
  const grade = nextGrade(game);
  const moveUp = () => {
    changeSettings({ grade });
    return newDeal();
  };
  const offer = grade && button(`result.moveUp.${grade}`, moveUp, "wide");
  return [review, onward, challengeButton(game.id, "wide"), offer];
}
