// Reads what releases up to 3.0 stored in a profile's row, or saved from a closing page.

/** @import {Lists} from "../../club/history/lists.js" */
/** @import {Choices} from "../../club/settings.js" */
import { readChallenge, writeChallenge } from "../../club/friends/challenge-link.js";
import { mergeLists } from "../../club/history/lists.js";

/**
 * The row in today's form. Those releases had a field for each kind of list, with no times.
 * @param {Record<string, any>} row @returns {Record<string, any> & {choices: Choices, lists: Lists}}
 */
export function upgraded(row) {
  const { drills = [], own_games = [], challenges = [], own_entry, nickname, ...rest } = row;
  /** They listed the latest first. These times keep the order, and precede any real one. @param {object[]} items */
  const inOrder = (items) => items.map((item, index) => ({ ...item, at: items.length - index }));
  const { corrects, ...draft } = own_entry ?? {};
  const old = {
    drills,
    own_games: inOrder(
      own_games.map((/** @type {any} */ { query, ...game }) => ({ id: query, ...game })),
    ),
    drafts: inOrder(own_entry ? [{ id: corrects ?? "new", draws: 0, ...draft }] : []),
    challenges: inOrder(
      challenges.map((/** @type {any} */ one) => ({ id: writeChallenge(readChallenge(one.link)) })),
    ),
    nicknames: inOrder(nickname ? [{ id: "latest", nickname }] : []),
  };
  // They stored the welcome with a negative date until the first sync. It was never a choice.
  const chosen = Object.entries(row.choices ?? {}).filter(([, [when]]) => when >= 0);
  return { ...rest, choices: Object.fromEntries(chosen), lists: mergeLists(row.lists ?? {}, old) };
}
