// What a player has made, as a plain map that two devices can be compared by.

import { kindOf } from "../../../src/golf_solitaire/page/js/club/history/lists.js";

/** The time at which each thing was last changed, by its kind and key. */
export function thingsOn({ app: { saved } }) {
  const things = new Map();
  for (const [kind, items] of Object.entries(saved.lists)) {
    const { key, time } = kindOf(kind);
    for (const item of items) things.set(`${kind} ${key(item)}`, time(item));
  }
  // Practice is in no history, so joining another player does not offer to bring it along.
  for (const game of [...saved.games.values()].filter(({ kind }) => kind !== "practice")) {
    const name = `games ${game.fork_of ?? game.round_id ?? game.id} ${game.hole_number}`;
    const lastMove = [...game.log.matchAll(/\b[\dd]@(\d+)/g)].at(-1);
    if (lastMove)
      things.set(name, Math.max(things.get(name) ?? 0, game.started_at + Number(lastMove[1])));
  }
  return things;
}
