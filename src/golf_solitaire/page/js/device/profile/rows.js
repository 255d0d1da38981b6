// Reads and writes a profile's rows in storage. Each function is safe to retry if its transaction
// fails. A write first merges in what is stored, so that tabs cannot overwrite each other.

/** @import {Contents} from "./contents.js" */
/** @import {Family} from "./families.js" */
/** @import {Tables} from "./storage.js" */
import { chance } from "../chance.js";
import { copiesIn, familiesIn } from "./families.js";
import { upgraded } from "./upgrade.js";

/**
 * A family as it is stored. `mark` is the server's checksum of it.
 * @typedef {Family & {
 *   stamp: string, unsent: boolean, mark?: number, touched: Record<string, number>,
 * }} Row
 */

/** Fill empty contents. Nothing is merged, so no game has to be replayed. @param {Tables} tables @param {Contents} contents @param {any} locker */
export async function load(tables, contents, locker) {
  takeLocker(contents, locker);
  for (const row of await tables.families(locker.name)) {
    contents.saved.store({ games: row.games, rounds: row.rounds }, () => 0);
    noteRow(contents, row);
  }
  return contents;
}

/**
 * Merge in what another tab has written to these families. Returns whether there was any.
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
export function put(tables, { saved, info, unsent, checksums, stamps }, ids) {
  for (const family of familiesIn(saved, ids)) {
    const stamp = chance.id();
    const touched = family.games.map(({ id }) => [id, saved.touched.get(id) ?? 0]);
    const state = { stamp, unsent: unsent.has(family.id), mark: checksums.get(family.id) };
    tables.putFamily({
      ...family,
      ...state,
      locker: info.name,
      touched: Object.fromEntries(touched),
    });
    stamps.set(family.id, stamp);
  }
  tables.putLocker({ ...info, choices: saved.choices, lists: saved.lists });
}

/** Take in a profile's own row, except for fields that this tab has changed since. @param {Contents} contents @param {object} locker */
function takeLocker(contents, locker) {
  const { choices, lists, ...info } = upgraded(locker);
  const unchanged = Object.entries(info).filter(([field]) => !contents.noted.has(field));
  Object.assign(contents.info, Object.fromEntries(unchanged));
  contents.merge({ choices, lists });
}

/** @param {Contents} contents @param {Row} row */
function noteRow({ saved, stamps, unsent, unwritten, checksums }, row) {
  stamps.set(row.id, row.stamp);
  for (const [game, when] of Object.entries(row.touched))
    saved.touched.set(game, Math.max(when, saved.touched.get(game) ?? 0));
  if (row.unsent) unsent.add(row.id);
  if (unwritten.has(row.id)) return;
  if (!row.unsent) unsent.delete(row.id);
  if (row.mark === undefined) checksums.delete(row.id);
  else checksums.set(row.id, row.mark);
}
