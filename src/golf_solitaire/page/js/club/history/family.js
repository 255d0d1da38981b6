// Decides which copies of one game or round are kept, when several devices have played it.
//
// A family is all the copies that share an id. The result depends only on the set of copies, so
// devices that have received the same copies agree, whatever the order and however often they came.
// docs/architecture.md has a worked example.

import { HOLES } from "../../facts.js";
/** @import {Game} from "../play/game.js" */
/** @import {Round} from "../play/rounds.js" */
import { isMove, split } from "../../game/position.js";
import { grouped, sha256, sorted, sum } from "../builtins.js";
import { familyOf, summaryOf, versionOf } from "../play/game.js";
import { actionOf, actionsOf, timeOf } from "../play/log.js";
import { holeId } from "../play/rounds.js";
import { termsKey } from "../settings.js";

/**
 * One device's version of a game, or of a round with its holes in order.
 * @typedef {{round: Round | null, games: Game[]}} Copy
 */

const NEXT_HOLE = "next";

/**
 * The deal and then the play up to the last move, as text. One copy continues another exactly when
 * its line starts with the other's. Hints, reviews and resignations are left out. Going on to the
 * next hole counts as a move.
 * @param {Copy} copy
 */
export function lineOf({ round, games }) {
  const [first] = games;
  const dealt = [
    first.kind,
    ...(round?.deals ?? [first.deal ?? first.cards.replaceAll(" ", "")]),
    termsKey(first),
    first.day ?? "-",
  ];
  const play = games
    .flatMap((game) => [NEXT_HOLE, ...actionsOf(game.log)])
    .filter((action) => !["hint", "review", "resign"].includes(action));
  const last = play.findLastIndex((action) => isMove(action) || action === NEXT_HOLE);
  return `${[...dealt, ...play.slice(0, last + 1)].join(" ")} `;
}

/**
 * Groups games into copies, ordered by where each copy's last game comes in `games`.
 * @param {Iterable<Round>} rounds @param {Game[]} games @returns {Copy[]}
 */
export function copiesOf(rounds, games) {
  const byId = new Map(Array.from(rounds, (round) => [round.id, round]));
  const groups = grouped(
    games.toReversed(),
    (game) => `${game.round_id} ${game.round_id ?? game.id}`,
  );
  return [...groups.values()].reverse().map((held) => ({
    round: byId.get(held[0].round_id ?? "") ?? null,
    games: sorted(held, (game) => game.hole_number ?? 0),
  }));
}

/** @param {Copy[]} copies */
export const byFamily = (copies) => grouped(copies, ({ games }) => familyOf(games[0]));

/**
 * Merges a family's copies, dropping every copy that another one continues. The first of the result
 * counts, and keeps the family's id. The rest are set aside under new ids, for which `isFamily`
 * must be false. Help and grades known to any copy are passed to all.
 * @param {Copy[]} copies @param {(id: string) => boolean} isFamily
 */
export function settle(copies, isFamily) {
  const furthest = new Map(sorted(copies, progress).map((copy) => [lineOf(copy), copy]));
  // Sorting puts a line just before any line that extends it, so a line is kept unless the next one
  // starts with it.
  const ends = sorted(furthest, ([line]) => line).filter(
    ([line], index, all) => !all[index + 1]?.[0].startsWith(line),
  );
  const family = familyOf(copies[0].games[0]);
  const helped = copies.flatMap(({ games }) => games.filter(hadEarlyHelp));
  const helpedHoles = new Set(helped.map((game) => game.hole_number));
  const graded = copies.flatMap(({ games }) => games.filter(({ grade }) => grade));
  const grades = new Map(
    sorted(graded, ({ grade }) => grade ?? "").map((game) => [cardsOf(game), game.grade]),
  );
  /** @param {string} line @returns {string} */
  const freeId = (line, taken = family) => {
    const id = sha256(`${taken} ${line}`).slice(0, 16);
    return isFamily(id) ? freeId(line, id) : id;
  };
  return sorted(ends, ([line, copy]) => claim(copy, line)).map(([line, copy], index) =>
    named(copy, index ? freeId(line) : family, family, helpedHoles, grades),
  );
}

/**
 * Sort key for copies with the same moves, of which the greatest is kept. It prefers the closed
 * copy, then the longer log. The other fields only make ties deterministic.
 */
function progress(/** @type {Copy} */ { round, games }) {
  return [
    round?.abandoned ?? false,
    sum(games, (game) => summaryOf(game).closed),
    sum(games, versionOf),
    sum(games, (game) => game.lines?.length ?? 0),
    [round?.started_at ?? 0, round?.winnable_only ?? false, round?.grade ?? ""],
    games.map((g) => [g.started_at, g.utc_offset ?? 0, g.by_number ?? false, g.log, g.lines ?? []]),
  ];
}

/**
 * Sort key for copies that were played differently. The least is the one that counts: a single
 * game's win, or else the copy that was closed first, or else the one played furthest. A stuck hole
 * that is still open could be undone, so it ranks after any other play of that hole. Of two such
 * stuck holes, the later one wins.
 * @param {Copy} copy @param {string} line
 */
function claim({ games }, line) {
  const game = games[games.length - 1];
  const { status, closed, hole, played_at } = summaryOf(game);
  if (closed && (hole ?? HOLES) === HOLES) {
    const closing = split(game.log).findLast((entry) => actionOf(entry) !== "review");
    return [status === "won" && !hole ? -1 : 0, game.started_at + timeOf(closing ?? ""), line];
  }
  const isStuck = status === "stuck" && !closed;
  return [1, -games.length, isStuck, isStuck ? -played_at : -line.split(" ").length, line];
}

/** Help after a hole's first result is not passed on, so that no copy can change that result. @param {Game} game */
function hadEarlyHelp(game) {
  const { aided, early_help_at } = summaryOf(game);
  return aided || early_help_at !== null;
}

/** @param {Game} game */
const cardsOf = ({ cards, rules }) => `${cards} ${rules}`;

/**
 * The copy under the id `name`, with the help and grades that the whole family knows of.
 * @param {Copy} copy @param {string} name @param {string} family
 * @param {Set<number | undefined>} helpedHoles @param {Map<string, Game["grade"]>} grades
 * @returns {Copy}
 */
function named({ round, games }, name, family, helpedHoles, grades) {
  const fork_of = name === family ? undefined : family;
  return {
    round: round && changed(round, { id: name, fork_of }),
    games: games.map((game) => {
      const showsHelp = summaryOf(game).early_help_at !== null;
      return changed(game, {
        id: round ? holeId(name, game.hole_number ?? 0) : name,
        round_id: round ? name : undefined,
        fork_of,
        grade: grades.get(cardsOf(game)),
        aided: (helpedHoles.has(game.hole_number) && !showsHelp) || undefined,
      });
    }),
  };
}

/**
 * A copy with these fields, or the object itself if it has them already.
 * @template {object} T @param {T} whole @param {Partial<T>} fields
 */
function changed(whole, fields) {
  const names = /** @type {(keyof T)[]} */ (Object.keys(fields));
  return names.every((name) => whole[name] === fields[name]) ? whole : { ...whole, ...fields };
}
