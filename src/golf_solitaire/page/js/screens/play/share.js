// Links and results to pass on. None gives away a card.

/** @import {Summary} from "../../club/play/game.js" */
/** @import {RoundView as Round} from "../../club/views.js" */
import { challengeFor } from "../../device/challenges.js";
import { homeAddress } from "../../device/host.js";
import * as session from "../../device/session.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { notify } from "../../ui/messages.js";
import { open } from "../open.js";
import { openSheet } from "../sheet.js";

export function shareGame() {
  const game = session.current();
  if (game) return copy(gameLink(game), t("share.dealCopied"));
}

/** @param {Round} round */
export function shareRound({ holes, rules, decks, scoring, winnable_only, grade }) {
  const round = holes.map(({ deal }) => deal).join("-");
  const address = link({
    round,
    rules,
    decks,
    scoring,
    winnable: Number(winnable_only),
    ...(grade && { grade }),
  });
  return copy(address, t("share.roundCopied"));
}

/** Compares with the challenge that a finished hole or round answers, or else sends one. @param {string} id of either @param {string} [look] */
export function challengeButton(id, look) {
  const answered = challengeFor({ family: id });
  return answered
    ? button("challenge.compare", () => open.challenge(answered.link), `primary ${look ?? ""}`)
    : button("challenge.button", () => open.newChallenge(id), look);
}

/** The device's own way to share, where it has one, and copying. @param {() => string} text @param {string} copied */
export function shareButtons(text, copied) {
  const copyIt = () => copy(text(), copied);
  // Closing the device's sheet is no failure.
  const send = () =>
    navigator
      .share({ text: text() })
      .catch(({ name }) => (name === "AbortError" ? undefined : copyIt()));
  const canSend = "share" in navigator;
  return h(
    "div",
    { class: "actions" },
    canSend && button("share.send", send, "primary"),
    button("share.link", copyIt, canSend ? "" : "primary"),
  );
}

/** @param {"challenge" | "join"} kind @param {string} text */
export const linkTo = (kind, text) => `${homeAddress()}#${kind}=${text}`;

/** @param {string} text @param {string} done */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    // There is no clipboard over plain HTTP, or the browser refused it.
    const field = h("textarea", { readonly: true, rows: 4, "aria-label": t("share.field") }, text);
    openSheet("share.title", "question", field);
    field.focus();
    field.select();
  }
}

/** @param {Summary} game */
function gameLink({ daily, deal, rules, decks }) {
  return link(daily ? { daily, rules } : { deal, rules, decks });
}

/** @param {Record<string, any>} fields */
const link = (fields) => `${homeAddress()}?${new URLSearchParams(fields)}`;
