// Between a profile's contents and its rows in storage. Each of these may be run again if its
// transaction fails. Writing merges with what is stored, so tabs cannot overwrite each other.

/** @import {Contents} from "./contents.js" */
/** @import {Family} from "./families.js" */
/** @import {Tables} from "./storage.js" */
import { chance } from "../chance.js";
import { copiesIn, familiesIn } from "./families.js";

/**
 * @typedef {Family & {
 *   stamp: string, unsent: boolean, mark?: number, touched: Record<string, number>,
 * }} Row
 */

/** Into empty contents, with no merging and so no replay. @param {Tables} tables @param {Contents} contents @param {any} locker */
export async function load(tables, contents, locker) {
  takeLocker(contents, locker);
  for (const row of await tables.families(locker.name)) {
    contents.saved.store({ games: row.games, rounds: row.rounds }, () => 0);
    noteRow(contents, row);
  }
}

/**
 * Merge in what another tab has written to these families. Answers whether there was any.
 * @param {Tables} tables @param {Contents} contents @param {string[]} ids
 */
export async function absorb(tables, contents, ids) {
  const { name } = contents.info;
  /** @type {[any, ...(Row | undefined)[]]} */
  const [locker, ...rows] = await Promise.all([
    tables.locker(name),
    ...ids.map((id) => tables.family(name, id)),
  ]);
  takeLocker(contents, locker ?? {});
  const news = rows.flatMap((row) => (row && row.stamp !== contents.stamps.get(row.id) ? row : []));
  if (news.length) contents.merge({ copies: copiesIn(news) });
  for (const row of news) noteRow(contents, row);
  return news.length > 0;
}

/** @param {Tables} tables @param {Contents} contents @param {Iterable<string>} ids */
export function put(tables, { saved, info, unsent, marks, stamps }, ids) {
  for (const family of familiesIn(saved, ids)) {
    const stamp = chance.id();
    const touched = family.games.map(({ id }) => [id, saved.touched.get(id) ?? 0]);
    const state = { stamp, unsent: unsent.has(family.id), mark: marks.get(family.id) };
    tables.putFamily({
      ...family,
      ...state,
      locker: info.name,
      touched: Object.fromEntries(touched),
    });
    stamps.set(family.id, stamp);
  }
  tables.putLocker({ ...info, choices: saved.choices, drills: saved.drills });
}

/** @param {Contents} contents @param {any} locker */
function takeLocker(contents, { choices, drills, ...info }) {
  const older = Object.entries(info).filter(([field]) => !contents.noted.has(field));
  Object.assign(contents.info, Object.fromEntries(older));
  // Releases up to 3.0 stored the welcome with a negative date until the first sync.
  const made = Object.entries(choices ?? {}).filter(([, [when]]) => when >= 0);
  contents.merge({ choices: Object.fromEntries(made), drills });
}

/** @param {Contents} contents @param {Row} row */
function noteRow({ saved, stamps, unsent, unwritten, marks }, row) {
  stamps.set(row.id, row.stamp);
  for (const [game, when] of Object.entries(row.touched))
    saved.touched.set(game, Math.max(when, saved.touched.get(game) ?? 0));
  if (row.unsent) unsent.add(row.id);
  if (unwritten.has(row.id)) return;
  if (!row.unsent) unsent.delete(row.id);
  if (row.mark === undefined) marks.delete(row.id);
  else marks.set(row.id, row.mark);
}
