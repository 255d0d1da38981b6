// The text that carries a challenge in a link: VERSION.PLAY.NICKNAME.CHECK
//
// PLAY is hex digits, packed as base64url. Its fields each end in "f": the terms, a daily deal's
// date, then for each hole its cards and its moves. It holds no score, since the moves give that.
// A reply has a second PLAY.NICKNAME before its CHECK: the challenge that it answers.
//
// Links that were sent must open for good, so a change to any of this needs a new version.
// Versions 1 and 2 have the same form, but no replies.

import { DECK, LONGEST_NICKNAME } from "../../facts.js";
import { isOneDeck } from "../../game/deals.js";
/** @import {Terms} from "../settings.js" */
import { require } from "../../game/errors.js";
import { sha256 } from "../builtins.js";

/**
 * A hole has a deal's number, or else, if it was a league's, its cards.
 * @typedef {{deal: string | null, cards?: string, helped: boolean, moves: string}} SentHole
 * @typedef {Terms & {nickname: string, daily: string | null, holes: SentHole[]}} Play
 * @typedef {Play & {replyTo?: Play}} Challenge
 */

const VERSION = 3;
const RULES = /** @type {const} */ (["classic", "queens", "wrap"]);
const SCORINGS = /** @type {const} */ (["golf", "cards", "points"]);
const HOLE = /([1-9]\d{0,19}|c\d{104})f([01])([1-9d]{0,103})f/g;
const PLAY = new RegExp(`^([0-2])([12])([0-2])f(\\d{8})?f((?:${HOLE.source}){1,9})f?$`);

/** @param {Challenge} challenge */
export function writeChallenge(challenge) {
  const plays = challenge.replyTo ? [challenge, challenge.replyTo] : [challenge];
  const text = [VERSION, ...plays.map(writePlay)].join(".");
  return `${text}.${checkOf(text)}`;
}

/** Its form is checked here, and its moves by replaying them. @param {string} text @returns {Challenge} */
export function readChallenge(text) {
  // A chat can take the punctuation after a link for a part of it.
  const parts = /^((\d+)\.(.*))\.([0-9a-f]{8})\W*$/.exec(text);
  require(parts && checkOf(parts[1]) === parts[4], "bad_challenge");
  require(Number(parts[2]) <= VERSION, "newer_challenge");
  const [play, name, answered, answeredName] = parts[3].split(".");
  const challenge = readPlay(play, name);
  if (answered === undefined) return challenge;
  const replyTo = readPlay(answered, answeredName);
  const isAlike = replyTo.scoring === challenge.scoring && replyTo.daily === challenge.daily;
  require(isAlike && cardsKey(replyTo) === cardsKey(challenge), "bad_challenge");
  return { ...challenge, replyTo };
}

/**
 * Equal for plays that can be compared: those of the same cards under the same rules.
 * @param {Omit<Terms, "scoring"> & {holes: Pick<SentHole, "deal" | "cards">[]}} play
 */
export const cardsKey = ({ rules, decks, holes }) =>
  [rules, decks, ...holes.map(({ deal, cards }) => deal ?? cards)].join();

/** @param {Play} play */
function writePlay({ rules, decks, scoring, daily, holes, nickname }) {
  const fields = [
    `${RULES.indexOf(rules)}${decks}${SCORINGS.indexOf(scoring)}`,
    daily?.replaceAll("-", "") ?? "",
    ...holes.flatMap(({ deal, cards = "", helped, moves }) => [
      deal ?? `c${cards.replace(/(..) ?/g, (_, card) => `${DECK.indexOf(card)}`.padStart(2, "0"))}`,
      `${Number(helped)}${moves.replaceAll(" ", "")}`,
    ]),
  ];
  const play = pairs(`${fields.join("f")}ff`).map((pair) => Number.parseInt(pair, 16));
  const name = new TextEncoder().encode(tidyNickname(nickname));
  return `${pack(play)}.${pack(name)}`;
}

/** @param {string} play @returns {Play} */
function readPlay(play, name = "") {
  const hex = Array.from(unpack(play), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const found = PLAY.exec(hex);
  require(found, "bad_challenge");
  const [, rules, decks, scoring, day, holes] = found;
  return {
    rules: RULES[Number(rules)],
    decks: Number(decks),
    scoring: SCORINGS[Number(scoring)],
    nickname: tidyNickname(new TextDecoder().decode(unpack(name))),
    daily: day?.replace(/(....)(..)(..)/, "$1-$2-$3") ?? null,
    holes: Array.from(holes.matchAll(HOLE), ([, cards, helped, moves]) => ({
      ...(cards[0] === "c" ? { deal: null, cards: deckOf(cards.slice(1)) } : { deal: cards }),
      helped: helped === "1",
      moves: [...moves].join(" "),
    })),
  };
}

/** On one line, short, and unable to turn the text after it around. @param {string} typed */
function tidyNickname(typed) {
  const plain = typed.normalize().replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
  const signs = [...plain.replace(/[\s\p{Cc}]+/gu, " ").trim()];
  return signs.slice(0, LONGEST_NICKNAME).join("");
}

/** @param {string} digits */
function deckOf(digits) {
  const cards = pairs(digits).map((pair) => DECK[Number(pair)]);
  require(isOneDeck(cards), "bad_challenge");
  return cards.join(" ");
}

/** It finds accidents. Anyone can write a link, which is why none is trusted. @param {string} text */
const checkOf = (text) => sha256(text).slice(0, 8);

/** @param {string} digits @returns {string[]} */
const pairs = (digits) => digits.match(/../g) ?? [];

/** @param {Iterable<number>} bytes */
const pack = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {string} text */
function unpack(text) {
  require(/^[\w-]*$/.test(text) && text.length % 4 !== 1, "bad_challenge");
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}
