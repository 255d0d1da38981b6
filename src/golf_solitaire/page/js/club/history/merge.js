// Merges copies from a file, another tab or a server into the saved games. No move is ever lost.

import { fingerprint } from "../builtins.js";
import { summaryOf } from "../play/game.js";
import { actionsOf } from "../play/log.js";
/** @import {Copy} from "./family.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Changes, SavedGames} from "./saved.js" */
import { byFamily, lineOf, settle } from "./family.js";

/** @typedef {"added" | "updated" | "unchanged" | "diverged"} Fate */

/**
 * Returns what the merge does with each arriving game, and the changes to store.
 * @param {SavedGames} saved @param {Copy[]} copies @returns {[[Game, Fate][], Changes]}
 */
export function merge(saved, copies) {
  const incoming = byFamily(copies);
  // If an arriving family has the id of a set-aside copy, that copy's family is merged again, which
  // gives the copy another id.
  for (const { id, round_id, fork_of } of saved.games.values())
    if (fork_of && incoming.has(round_id ?? id) && !incoming.has(fork_of))
      incoming.set(fork_of, []);
  const stored = saved.families(incoming);
  /** @param {string} id */
  const isFamily = (id) => incoming.has(id) || saved.families(new Set([id])).size > 0;
  /** @type {Required<Omit<Changes, "choices" | "lists">>} */
  const changes = { games: [], rounds: [], touched: [], droppedGames: [], droppedRounds: [] };
  const fates = [...incoming].flatMap(([family, theirs]) => {
    const ours = stored.get(family) ?? [];
    // Of two equal copies the later one is kept. Theirs goes last, since it may have fields from a
    // later release.
    noteChanges(changes, ours, settle([...ours, ...theirs], isFamily));
    return theirs.flatMap((copy) => fatesOf(ours, copy));
  });
  return [fates, changes];
}

/** @param {Copy[]} ours @param {Copy} copy @returns {[Game, Fate][]} */
function fatesOf(ours, copy) {
  if (!ours.length) return copy.games.map((game) => [game, "added"]);
  const [line, lines] = [lineOf(copy), ours.map(lineOf)];
  const isBehind = lines.some((other) => other !== line && other.startsWith(line));
  const continued = ours.find((_, index) => line.startsWith(lines[index]));
  const known = continued ?? ours.find(({ games }) => !games[0].fork_of);
  return copy.games.map((game, index) => {
    const before = known?.games[index];
    if (isBehind || (before && hasAllOf(before, game))) return [game, "unchanged"];
    return [game, !continued ? "diverged" : before ? "updated" : "added"];
  });
}

/** @param {Game} ours @param {Game} theirs */
function hasAllOf(ours, theirs) {
  const known = actionsOf(ours.log);
  return ours.cards === theirs.cards && actionsOf(theirs.log).every((one, n) => one === known[n]);
}

/** @param {Required<Omit<Changes, "choices" | "lists">>} changes @param {Copy[]} before @param {Copy[]} after */
function noteChanges(changes, before, after) {
  const games = new Map(before.flatMap((copy) => copy.games.map((game) => [game.id, game])));
  const rounds = new Map(before.flatMap(({ round }) => (round ? [[round.id, round]] : [])));
  /** @param {unknown} old @param {unknown} now */
  const differs = (old, now) => old !== now && (!old || fingerprint(old) !== fingerprint(now));
  for (const { round, games: holes } of after) {
    const roundChanged = round && differs(rounds.get(round.id), round);
    if (roundChanged) changes.rounds.push(round);
    rounds.delete(round?.id ?? "");
    for (const game of holes) {
      const old = games.get(game.id);
      games.delete(game.id);
      if (!roundChanged && !differs(old, game)) continue;
      changes.games.push(game);
      const wentOn = !old || summaryOf(old).played_at < summaryOf(game).played_at;
      if (!game.fork_of && wentOn) changes.touched.push(game.id);
    }
  }
  changes.droppedGames.push(...games.keys());
  changes.droppedRounds.push(...rounds.keys());
}
