// A finished hole is one fact, which every screen reads alike and nothing afterwards changes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sum } from "../../src/golf_solitaire/page/js/club/builtins.js";
import { finishedHoles, ratedHoles } from "../../src/golf_solitaire/page/js/club/coach/handicap.js";
import * as commands from "../../src/golf_solitaire/page/js/club/commands.js";
import * as challenge from "../../src/golf_solitaire/page/js/club/friends/challenge.js";
import { bestRounds, records } from "../../src/golf_solitaire/page/js/club/history/records.js";
import { SavedGames } from "../../src/golf_solitaire/page/js/club/history/saved.js";
import { holeOf, summaryOf, versionOf } from "../../src/golf_solitaire/page/js/club/play/game.js";
import { gameSummaries } from "../../src/golf_solitaire/page/js/club/views.js";
import { legalMoves } from "../../src/golf_solitaire/page/js/game/position.js";
import { engine } from "./engine.js";

class Player {
  saved = new SavedGames();
  #time = Date.parse("2025-03-10T12:00Z");
  #state;

  constructor(seed) {
    this.#state = seed * 7919;
    // Few deals, so that cards come round again.
    this.chance = { id: () => `g${this.#time++}`, deal: () => String(1 + this.below(40)) };
  }

  get now() {
    this.#time += 3_600_000;
    return this.#time;
  }

  below(limit) {
    this.#state = (this.#state * 48271) % 2147483647;
    return this.#state % limit;
  }

  keep([game, changes]) {
    this.saved.store(changes, () => this.#time);
    return game;
  }

  async start(asked, command = commands.startGame) {
    return this.keep(await command(this.saved, asked, this.now, this.chance, engine));
  }

  act(game, action) {
    return this.keep(commands.act(this.saved, game.id, action, versionOf(game), this.now));
  }

  /** To a win, a resignation or, most often, until it is stuck. */
  finish(dealt) {
    let game = dealt;
    const way = this.below(6);
    if (way === 0) return engine.solve(holeOf(game).position).moves.reduce(this.#act, game);
    while (summaryOf(game).status === "playing") {
      const moves = legalMoves(holeOf(game).position);
      const other = versionOf(game) > 20 && this.below(8) === 0 && [0, "resign", "undo"][way];
      game = this.act(game, other || moves[this.below(moves.length)]);
    }
    return game;
  }

  #act = (game, move) => this.act(game, move);

  /** All that the player is told of their finished holes. */
  told() {
    const [{ saved }, games] = [this, this.saved.summaries()];
    const history = gameSummaries(saved, games, 0).filter(({ counts }) => counts);
    return {
      history: history.map(({ id, status, played_at, helped, tally }) => {
        return { id, status, played_at, helped, tally };
      }),
      records: records(games),
      bestRounds: bestRounds(saved.scorecards()),
      rated: ratedHoles(finishedHoles(games), "classic").map(({ id }) => id),
      compared: history.map(({ id }) => challenge.challengeOf(saved, id, "")),
    };
  }

  /** Review it, try it again, and leave it. Answers the next hole of a round. */
  async goOnFrom({ id, round_id: round, hole_number: hole }) {
    const [{ saved }, before] = [this, this.told()];
    this.keep(commands.openGame(saved, id));
    this.keep(commands.review(saved, id, false, this.now));
    this.act(this.keep(commands.practise(saved, id, 0, this.now, this.chance)), "d");
    let next;
    if (!round) await this.start({ replaces: [id] });
    else if (hole === 9) this.keep(commands.endRound(saved, round, this.now));
    else next = this.keep(await commands.goToHole(saved, round, hole + 1, this.now, engine));
    assert.ok(summaryOf(saved.game(id)).closed);
    assert.deepEqual(this.told(), before);
    return next;
  }

  checkAgreement() {
    const [{ saved }, { history, records, rated, compared }] = [this, this.told()];
    const [{ played, mean, won, won_unaided }] = records;
    const wins = history.filter(({ status }) => status === "won");
    assert.deepEqual(
      [played, mean, won, won_unaided],
      [
        history.length,
        sum(history, ({ tally }) => tally) / history.length,
        wins.length,
        sum(wins, ({ helped }) => !helped),
      ],
    );
    for (const [index, { id, status, tally, helped }] of history.entries()) {
      const sent = compared[index];
      assert.deepEqual([challenge.totalOf(sent), challenge.isAided(sent)], [tally, helped]);
      if (status !== "resigned") assert.equal(rated.includes(id), !helped);
    }
    for (const { round, holes, scored, total, status } of saved.scorecards()) {
      const onCard = history.filter(({ id }) => id.startsWith(`${round.id}-`)).slice(0, scored);
      assert.equal(
        total,
        sum(onCard, ({ tally }) => tally),
      );
      if (holes.length < 9 || holes[8].status === "playing") continue;
      const sent = challenge.challengeOf(saved, round.id, "");
      assert.deepEqual(
        [status, challenge.stateOf(saved, round.id), total],
        ["finished", "finished", challenge.totalOf(sent)],
      );
    }
  }
}

test("a stuck hole keeps its date, its label and its place in the handicap", async () => {
  const moves =
    "d 2 1 5 6 5 d 3 1 d 2 2 2 6 3 2 d d 6 d 3 4 4 1 d 4 d d d d 1 1 5 5 d 3 4 4 d d 6 d 3 6 5 d";
  const player = new Player(1);
  let game = await player.start({ deal: "7969355" });
  for (const move of moves.split(" ")) game = player.act(game, move);
  await player.goOnFrom(game);
  const { history, rated } = player.told();
  assert.deepEqual([history[0].status, history[0].helped, rated], ["stuck", false, [game.id]]);
});

test("in random histories all readings agree, and going on changes none", async () => {
  const endings = new Set();
  for (let seed = 1; seed <= 6; seed++) {
    const player = new Player(seed);
    let hole = await player.start({ winnable_only: false }, commands.startRound);
    while (hole) {
      const isCasual = player.below(3) === 0;
      const game = player.finish(isCasual ? await player.start({}) : hole);
      player.checkAgreement();
      hole = (await player.goOnFrom(game)) ?? (isCasual && hole);
      endings.add(`${summaryOf(game).status} ${game.hole_number === 9}`);
    }
    player.checkAgreement();
  }
  for (const ending of ["won false", "resigned false", "stuck false", "stuck true"])
    assert.ok(endings.has(ending), ending);
});
