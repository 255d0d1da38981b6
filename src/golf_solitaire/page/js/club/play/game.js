// A game is its cards and a log of actions. Everything else is derived by replaying the log.

import { MAX_ACTIONS } from "../../facts.js";
/** @import {Grade} from "../../facts.js" */
/** @import {Engine} from "./dealer.js" */
/** @import {Terms} from "../settings.js" */
import { layOut } from "../../game/deals.js";
import { require } from "../../game/errors.js";
import { score, split } from "../../game/position.js";
import { runs, tally } from "../../game/scoring.js";
import { termsOf } from "../settings.js";
import { Hole } from "./hole.js";
import { actionOf, actionsOf, extended, timeOf } from "./log.js";

/**
 * A game is kept as it travels, in the export file's form and with the solver's score as `best`.
 * It is never changed, and its copies keep any fields that a later release has added.
 * @typedef {"casual" | "daily" | "round" | "practice" | "league" | "own"} Kind
 * @typedef {Terms & {
 *   id: string, kind: Kind, deal: string | null, started_at: number, cards: string, log: string,
 *   best: number, lines?: string[], by_number?: boolean, day?: string, utc_offset?: number,
 *   round_id?: string, hole_number?: number, aided?: boolean, fork_of?: string, grade?: Grade,
 * }} Game
 * @typedef {ReturnType<typeof sumUp>} Summary
 */

/** @type {WeakMap<Game, Summary>} */
const summaries = new WeakMap();

/** @param {Pick<Game, "cards" | "rules">} game */
export const startOf = ({ cards, rules }) => layOut(cards.split(" "), rules);

/** @param {Game} game */
export const holeOf = (game) => new Hole(startOf(game), actionsOf(game.log));

/** @param {Game} game */
export const versionOf = (game) => split(game.log).length;

/** The id that it merges under, with the rest of its round and with their forks. */
export const familyOf = (/** @type {Game} */ game) => game.fork_of ?? game.round_id ?? game.id;

/** What lists and records need of a game, worked out once. @param {Game} game */
export function summaryOf(game) {
  const summary = summaries.get(game) ?? sumUp(game);
  summaries.set(game, summary);
  return summary;
}

/** @param {Game} game */
function sumUp(game) {
  const entries = split(game.log);
  const hole = new Hole(startOf(game), entries.map(actionOf));
  const { status, closed, begun, position, moves, first } = hole;
  const afterwards = status === "stuck" ? ["review", "resign"] : ["review"];
  const acted = entries.findLast((entry) => !afterwards.includes(actionOf(entry)));
  const exposed = entries.find((entry) => actionOf(entry) !== "resign");
  const timeAt = (/** @type {number} */ index) => game.started_at + timeOf(entries[index]);
  // A hole resigned before any move is on a scorecard.
  const listed = game.kind !== "practice" && (begun || (!!game.round_id && status === "resigned"));
  return {
    id: game.id,
    kind: game.kind,
    deal: game.deal,
    rules: game.rules,
    decks: game.decks,
    scoring: game.scoring,
    grade: game.grade ?? null,
    daily: game.day ?? null,
    utc_offset: game.utc_offset ?? 0,
    round: game.round_id ?? null,
    hole: game.hole_number ?? null,
    fork_of: game.fork_of ?? null,
    family: familyOf(game),
    started_at: game.started_at,
    /** Of the last action in play. Nothing done after a hole is over moves it. */
    played_at: game.started_at + timeOf(acted ?? ""),
    /** When the player first learnt anything of these cards from this game. */
    exposed_at: exposed ? game.started_at + timeOf(exposed) : null,
    /** How and when it first ended. Every other field is of the final result: the log as it ends now. */
    first: first && { status: first.status, moves: first.moves, at: timeAt(first.action) },
    /** When help was first taken, unless that was after the first result. */
    early_help_at: (first ?? hole).helped ? timeAt(entries.findIndex(isHelp)) : null,
    /** Whether such help was taken on another copy. */
    aided: game.aided === true,
    status,
    closed,
    /** Whether the player can go on with it. */
    is_open: !closed && !game.fork_of,
    /** Whether the history shows it. */
    listed,
    /** Whether it is in the records: won, resigned, or stuck as it stands. */
    counts: listed && status !== "playing" && !game.fork_of,
    begun,
    helped: hole.helped || game.aided === true,
    score: score(position),
    tally: tally(game.scoring, position, moves),
    best_possible: closed ? bestPossible(game) : null,
    longest_run: Math.max(...runs(moves)),
  };
}

/** @param {string} entry of a log */
const isHelp = (entry) => /^(hint|undo|restart|review)/.test(entry);

/** The best result under the game's scoring, if it is proved. @param {Game} game */
export function bestPossible({ scoring, best, decks }) {
  if (scoring === "points") return null;
  if (scoring === "cards" && best <= 0) return 0;
  return decks === 1 ? best : null;
}

/** The game after an action, if that is allowed. @param {Game} game @param {string} action @param {number} now */
export function act(game, action, now) {
  require(!game.fork_of, "set_aside");
  const hasRoom = versionOf(game) < MAX_ACTIONS || action === "resign" || action === "review";
  require(hasRoom, "too_many_actions", { most: MAX_ACTIONS });
  holeOf(game).apply(action);
  return { ...game, log: extended(game.log, action, now - game.started_at) };
}

/**
 * @param {string} id @param {Kind} kind @param {string} deal @param {Terms} terms
 * @param {number} now @param {Engine} engine @returns {Promise<Game>}
 */
export async function newGame(id, kind, deal, terms, now, engine) {
  const cards = await engine.shuffled(deal, terms.decks);
  const start = layOut(cards, terms.rules);
  const game = {
    id,
    kind,
    deal,
    ...termsOf(terms),
    started_at: now,
    cards: cards.join(" "),
    log: "",
  };
  if (terms.decks === 1) return { ...game, best: await engine.bestScore(start) };
  const found = await engine.findWin(start);
  return { ...game, best: found.score, lines: [found.moves.join(" ")] };
}

/**
 * The same cards again, counting for nothing, with the first `moves` moves already made.
 * @param {string} id @param {Game} original @param {number} moves @param {number} now @returns {Game}
 */
export function practice(id, original, moves, now) {
  const played = holeOf(original).moves;
  require(moves <= played.length, "too_few_moves", { made: played.length, wanted: moves });
  const { deal, cards, best, lines, grade } = original;
  const log = played.slice(0, moves).map((move) => `${move}@0`);
  return {
    ...{ id, kind: "practice", deal, ...termsOf(original), started_at: now, cards, best },
    log: log.join(" "),
    grade,
    ...(lines && { lines: lines.slice(0, 1) }),
  };
}
