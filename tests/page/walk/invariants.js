// What must hold after every step of a walk.
//
// Each invariant is handed the `device` that took the step, what the page told its player `before`
// and `after`, the step's `effect`, the plain `model` of the device's games, and the things that
// it is `owed`: those that it had, and those that a merge should bring.

import assert from "node:assert/strict";
import { finishedHoles } from "../../../src/golf_solitaire/page/js/club/coach/handicap.js";
import { records } from "../../../src/golf_solitaire/page/js/club/history/records.js";
import {
  courseOf,
  MEDALS,
  resultOn,
} from "../../../src/golf_solitaire/page/js/club/play/courses.js";
import { calendar } from "../../../src/golf_solitaire/page/js/club/views.js";
import { thingsOn } from "./belongings.js";
import { keyOf } from "./world.js";

const mapOf = (items, entry) => Object.fromEntries(items.map(entry));

/** All that the page tells a player of their results. */
export function told({ app: { saved, now, utcOffset } }) {
  const games = saved.summaries();
  const { streaks, days } = calendar(saved, now(), utcOffset());
  const finished = saved.scorecards().filter(({ status }) => status === "finished");
  return {
    /** The handicap is a function of these. */
    firstResults: mapOf(finishedHoles(games), (hole) => {
      const { status, moves, helped } = hole;
      return [keyOf(hole), { status, moves, helped }];
    }),
    records: mapOf(records(games), ({ rules, decks, scoring, played, won, won_unaided, mean }) => [
      `${rules} ${decks} ${scoring}`,
      { played, won, won_unaided, total: Math.round(mean * played) + 0 },
    ]),
    history: games
      .filter(({ counts }) => counts)
      .map(({ id, played_at }) => `${id} ${played_at}`)
      .sort(),
    streaks: mapOf(streaks, ({ rules, current }) => [rules, current]),
    daysWon: days.filter(({ status }) => status === "won").map(({ id }) => id),
    scorecards: mapOf(finished, (card) => {
      const course = courseOf(card.round);
      return [
        card.round.id,
        { total: card.total, medal: course && resultOn(saved, course, card).medal },
      ];
    }),
  };
}

export const INVARIANTS = {
  "nothing made since the last erasure is lost"({ device, owed }) {
    const [held, erasedAt] = [thingsOn(device), device.world.erasedAt[device.player]];
    for (const [thing, time] of owed.flatMap((things) => [...things])) {
      // A merge may keep a game's moves with the times of another copy.
      const least = thing.startsWith("games") ? 0 : time;
      if (time > erasedAt) assert.ok(held.get(thing) >= least, thing);
    }
  },

  "a first result never changes"({ before, after, effect, step }) {
    if (effect === "merge" || step === "changePlayer") return;
    for (const [key, result] of Object.entries(before.firstResults))
      assert.deepEqual(after.firstResults[key], result, key);
  },

  "a merge changes a first result only for one that ended earlier"({ device, before, after }) {
    const endedAt = (key, { moves }) =>
      device.world.endings.find((one) => one.key === key && one.moves === moves)?.at;
    for (const [key, was] of Object.entries(before.firstResults)) {
      // A resignation is forgotten if the other device played on from the same moves.
      if (was.status === "resigned") continue;
      const now = after.firstResults[key];
      assert.ok(now, key);
      // A game that was resigned from another screen never ended on the table.
      assert.ok(!(endedAt(key, now) > endedAt(key, was)), key);
    }
  },

  "the first results are those of the model"({ after, model }) {
    assert.deepEqual(after.firstResults, model.firstResults());
  },

  "the records are those of the model"({ after, model }) {
    assert.deepEqual(after.records, model.records());
  },

  "a game with no move is played only if its round went on"({ device, before, after, step }) {
    if (step !== "abandonRound") return;
    const added = after.history.filter((game) => !before.history.includes(game));
    for (const game of added) assert.match(device.app.saved.game(game.split(" ")[0]).log, /[\dd]@/);
  },

  "the streaks are those of the model"({ device: { app }, after, model }) {
    for (const rules of ["classic", "wrap"])
      assert.equal(after.streaks[rules] ?? 0, model.streak(rules, app.now(), app.utcOffset()));
  },

  "a day that shows as won is a win in the records"({ after }) {
    for (const id of after.daysWon)
      assert.ok(
        after.history.some((game) => game.startsWith(`${id} `)),
        id,
      );
  },

  "the scorecards and medals are those of the model"({ device, after, model }) {
    for (const round of device.app.saved.rounds.values()) {
      const [card, course] = [model.scorecard(round.id), courseOf(round)];
      const targets = round.fork_of ? [] : course?.targets.slice(0, card?.isHelped ? 1 : 3);
      const medal =
        course && (MEDALS[targets.findLastIndex((most) => card?.total <= most)] ?? null);
      assert.deepEqual(after.scorecards[round.id], card && { total: card.total, medal });
    }
  },

  "reading, reviewing and practising change no record"({ before, after, effect }) {
    if (effect === "none") assert.deepEqual(after, before);
    if (effect === "clock") assert.deepEqual(after.records, before.records);
  },

  "a comparison shows the score that was sent"({ device: { world } }) {
    for (const { sent, shown } of world.comparisons) {
      const { sender, score } = sent.replyTo ?? sent;
      const side = `${sender.player} ${score}`;
      assert.ok(shown.includes(side) || shown.includes(`${side} wins`), `${side} in ${shown}`);
    }
  },

  "both ends of a challenge agree"({ device: { world } }) {
    for (const { sent, shown } of world.comparisons.filter(({ sent }) => sent.replyTo))
      assert.deepEqual(shown, world.comparisons.find((one) => one.sent.link === sent.link).shown);
  },

  "a challenge that was answered keeps showing the reply"({ device: { world } }) {
    world.comparisons.forEach(({ sent, device, shown }, index) => {
      const replies = world.comparisons.slice(0, index).filter((one) => one.sent.replyTo === sent);
      if (replies.some((one) => one.sent.sender === device))
        assert.ok(
          replies.some((one) => `${one.shown}` === `${shown}`),
          `${shown}`,
        );
    });
  },

  "nobody is compared with their own challenge"({ device: { world } }) {
    for (const { sent, device } of world.comparisons)
      assert.ok(sent.replyTo || sent.sender !== device, sent.link);
  },
};
