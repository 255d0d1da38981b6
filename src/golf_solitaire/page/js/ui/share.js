// Links and results to pass on. None gives away a card that the player did not enter.

/** @import {App} from "../app/app.js" */
/** @import {Summary} from "../club/play/game.js" */
/** @import {RoundView as Round} from "../club/views.js" */
/** @import {Sheet} from "./sheets.js" */
import { stateOf } from "../club/friends/challenge.js";
import { levelOf } from "../club/play/daily.js";
import { challengeFor } from "../device/challenges.js";
import { shareAddress } from "../device/host.js";
import { button, h, iconButton } from "./dom.js";
import { actions, entry } from "./parts.js";

/** @param {App} app */
export function shareGame(app) {
  const game = app.game;
  if (game) return copy(app, gameLink(game), app.t("share.dealCopied"));
}

/** @param {App} app @param {Round} round */
export function shareRound(app, { holes, rules, decks, scoring, winnable_only, grade }) {
  const round = holes.map(({ deal }) => deal).join("-");
  const address = link({
    round,
    rules,
    decks,
    scoring,
    winnable: Number(winnable_only),
    ...(grade && { grade }),
  });
  return copy(app, address, app.t("share.roundCopied"));
}

/** Compares with the challenge that a finished hole or round answers, or else sends one. @param {App} app @param {string} id of either @param {string} [look] */
export function challengeButton(app, id, look) {
  const { t } = app;
  const answered = challengeFor(app.profile, id);
  if (stateOf(app.saved, id) !== "finished") return null;
  if (answered)
    return button(t, "challenge.compare", () => app.open.challenge(answered.link), "primary");
  const send = () => app.open.newChallenge(id);
  return look === "corner"
    ? iconButton(t, "share", "challenge.button", send)
    : button(t, "challenge.button", send, look);
}

/** The device's own way to share, where it has one, and copying. @param {App} app @param {() => string} text @param {string} copied */
export function shareButtons(app, text, copied) {
  const { t } = app;
  const copyIt = () => copy(app, text(), copied);
  // Closing the device's sheet is no failure.
  const send = () =>
    navigator
      .share({ text: text() })
      .catch(({ name }) => (name === "AbortError" ? undefined : copyIt()));
  const canSend = "share" in navigator;
  return actions(
    canSend && button(t, "share.send", send, "primary"),
    button(t, "share.link", copyIt, canSend ? "" : "primary"),
  );
}

/** An installed game does not get the links that are tapped in other apps. @param {App} app */
export const linkEntry = ({ t, open }) =>
  entry(t("link.field"), { inputmode: "url" }, t("leagues.open"), open.link);

/** @param {"challenge" | "join"} kind @param {string} text */
export const linkTo = (kind, text) => `${shareAddress()}#${kind}=${text}`;

/**
 * Have a reload follow an invitation's link again for as long as its sheet is open.
 * @param {App} app @param {Sheet} sheet @param {"challenge" | "join"} kind @param {string} text
 */
export function reopenAfterReload({ tab, name, sheets }, { dialog, closed }, kind, text) {
  const hash = `#${kind}=${text}`;
  dialog.dataset.link = hash;
  tab.set(`${name} link`, hash);
  // A sheet's close event comes late, when another invitation may already have replaced it.
  const stillOpen = () => sheets.all().findLast(({ dataset }) => dataset.link)?.dataset.link;
  closed.addEventListener("abort", () => tab.set(`${name} link`, stillOpen() ?? ""));
}

/** @param {App} app @param {string} text @param {string} done */
export async function copy(app, text, done) {
  try {
    await navigator.clipboard.writeText(text);
    app.messages.notify(done);
  } catch {
    // There is no clipboard over plain HTTP, or the browser refused it.
    const field = h(
      "textarea",
      { readonly: true, rows: 4, "aria-label": app.t("share.field") },
      text,
    );
    app.sheets.open("share.title", "question", field);
    field.focus();
    field.select();
  }
}

/** @param {Partial<Summary>} game */
function gameLink({ id, kind, daily, deal, rules, decks }) {
  if (kind === "own") return shareAddress() + id;
  const grade = levelOf({ daily, deal });
  return link(daily ? { daily, rules, ...(grade && { grade }) } : { deal, rules, decks });
}

/** @param {Record<string, any>} fields */
const link = (fields) => `${shareAddress()}?${new URLSearchParams(fields)}`;
