// One player's data in memory. Commands read it, and their changes are applied to it.

/** @import {Drill} from "../coach/drills.js" */
/** @import {Lists} from "./lists.js" */
/** @import {Game} from "../play/game.js" */
/** @import {Round} from "../play/rounds.js" */
/** @import {Choices} from "../settings.js" */
import { require } from "../../game/errors.js";
import { sorted } from "../builtins.js";
import { familyOf, summaryOf } from "../play/game.js";
import { byFamily, copiesOf } from "./family.js";
import { mergeLists } from "./lists.js";
import { scorecards } from "./records.js";

/**
 * What a command stores, all at once. A changed round needs one of its holes with it.
 * @typedef {object} Changes
 * @property {Game[]} [games]
 * @property {Round[]} [rounds]
 * @property {string[]} [touched] The games that were just used, in order.
 * @property {string[]} [droppedGames] Ids to delete. A merge has kept their moves under other ids.
 * @property {string[]} [droppedRounds]
 * @property {Choices} [choices]
 * @property {Lists} [lists] Items to merge in.
 */

export class SavedGames {
  /** @type {Map<string, Game>} */
  games = new Map();
  /** @type {Map<string, Round>} */
  rounds = new Map();
  /** @type {Map<string, number>} When each game was last used. */
  touched = new Map();
  /** @type {Choices} */
  choices = {};
  /** @type {Lists} */
  lists = {};

  /** @returns {Drill[]} */
  get drills() {
    return this.lists.drills ?? [];
  }

  /** @param {string} kind @param {string} id */
  item(kind, id) {
    return this.lists[kind]?.find((item) => item.id === id);
  }

  /** @param {string} id */
  game(id) {
    const game = this.games.get(id);
    require(game, "no_game");
    return game;
  }

  /** @param {string} id */
  scorecard(id) {
    const round = this.rounds.get(id);
    require(round, "no_round");
    return scorecards(
      [round],
      this.summaries((game) => game.round_id === id),
    )[0];
  }

  /** The scorecard of every round, the last played first. */
  scorecards() {
    return scorecards(
      this.rounds.values(),
      this.summaries((game) => game.kind === "round"),
    );
  }

  /** Only the games that are wanted are replayed. @param {(game: Game) => boolean} [wanted] */
  summaries(wanted = () => true) {
    return [...this.games.values()].filter(wanted).map(summaryOf);
  }

  hasPlayed() {
    return [...this.games.values()].some((game) => summaryOf(game).listed);
  }

  /** Every game, the most recently used first. */
  latestFirst() {
    const when = (/** @type {Game} */ { id }) => this.touched.get(id) ?? 0;
    return [...this.games.values()].reverse().sort((a, b) => when(b) - when(a));
  }

  /** The games to play on, the most recently used first. An abandoned round has none. */
  openGames() {
    return this.latestFirst()
      .map(summaryOf)
      .filter((game) => game.is_open && !this.rounds.get(game.round ?? "")?.abandoned);
  }

  /** The unfinished rounds, the most recently used first. */
  roundsInProgress() {
    const playing = this.scorecards().filter(({ status }) => status === "playing");
    return sorted(
      playing,
      ({ holes }) => -Math.max(...holes.map(({ id }) => this.touched.get(id) ?? 0)),
    );
  }

  /** @param {Set<string> | Map<string, unknown>} ids */
  families(ids) {
    const held = [...this.games.values()].filter((game) => ids.has(familyOf(game)));
    return byFamily(copiesOf(this.rounds.values(), held));
  }

  /** @param {Changes} changes @param {(game: Game) => number} when each touched game was touched */
  store(changes, when) {
    for (const id of changes.droppedGames ?? []) this.games.delete(id);
    for (const id of changes.droppedRounds ?? []) this.rounds.delete(id);
    for (const round of changes.rounds ?? []) this.rounds.set(round.id, round);
    for (const game of changes.games ?? []) this.games.set(game.id, game);
    for (const id of changes.touched ?? []) this.touched.set(id, when(this.game(id)));
    this.choices = changes.choices ?? this.choices;
    this.lists = mergeLists(this.lists, changes.lists);
  }
}
