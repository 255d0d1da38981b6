// Takes the steps of histories with the page's rules, and prints all that a player would see.

import { readFileSync } from "node:fs";
import { soFar, verdict } from "../../src/golf_solitaire/page/js/club/coach/findings.js";
import * as commands from "../../src/golf_solitaire/page/js/club/commands.js";
import * as archive from "../../src/golf_solitaire/page/js/club/history/archive.js";
import { copiesOf } from "../../src/golf_solitaire/page/js/club/history/family.js";
import { merge } from "../../src/golf_solitaire/page/js/club/history/merge.js";
import * as records from "../../src/golf_solitaire/page/js/club/history/records.js";
import { SavedGames } from "../../src/golf_solitaire/page/js/club/history/saved.js";
import { dailyDeal } from "../../src/golf_solitaire/page/js/club/play/daily.js";
import { holeOf } from "../../src/golf_solitaire/page/js/club/play/game.js";
import { onlyMove, solverHint } from "../../src/golf_solitaire/page/js/club/play/hints.js";
import { simpleLine } from "../../src/golf_solitaire/page/js/club/play/simple.js";
import { choose, mergeChoices } from "../../src/golf_solitaire/page/js/club/settings.js";
import * as views from "../../src/golf_solitaire/page/js/club/views.js";
import { GolfError } from "../../src/golf_solitaire/page/js/game/errors.js";
import { along, score } from "../../src/golf_solitaire/page/js/game/position.js";
import { engine } from "./engine.js";

let touches = 0;
const store = (saved, changes) => saved.store(changes, () => ++touches);

function command(saved, { do: name, with: given, now, ids, deals }) {
  const chance = { id: () => ids.shift(), deal: () => deals.shift() };
  return {
    start_game: () => commands.startGame(saved, ...given, now, chance, engine),
    start_round: () => commands.startRound(saved, ...given, now, chance, engine),
    open_game: () => commands.openGame(saved, ...given),
    act: () => commands.act(saved, ...given, now),
    practise: () => commands.practise(saved, ...given, now, chance),
    review: () => commands.review(saved, ...given, now),
    go_to_hole: () => commands.goToHole(saved, ...given, now, engine),
    end_round: () => commands.endRound(saved, ...given, now),
  }[name]();
}

async function take(shelves, step) {
  const saved = shelves[step.device];
  if (step.do === "choose") {
    saved.choices = choose(saved.choices, step.with[0], step.now);
    return {};
  }
  if (step.do === "take") {
    const other = shelves[step.with[0]];
    const [met, changes] = merge(
      saved,
      copiesOf(other.rounds.values(), other.latestFirst().reverse()),
    );
    store(saved, { ...changes, choices: mergeChoices(saved.choices, other.choices) });
    const fates = {};
    for (const [, fate] of met) fates[fate] = (fates[fate] ?? 0) + 1;
    return { fates };
  }
  const asked = step.with[1] === "hint" && saved.game(step.with[0]);
  const free = asked && !asked.fork_of && onlyMove(holeOf(asked));
  const [game, changes] = free ? commands.openGame(saved, asked.id) : await command(saved, step);
  store(saved, changes);
  const view = views.gameView(saved, game, step.now);
  if (!asked) return { view };
  if (free) return { view, hint: free };
  const [hint, lines] = await solverHint(holeOf(game), game.lines, engine);
  store(saved, { games: [{ ...game, lines }] });
  return { view, hint };
}

const refusal = (error) => {
  if (!(error instanceof GolfError)) throw error;
  return { refused: [error.code, error.facts] };
};

function overview(saved, now) {
  const games = saved.summaries();
  return {
    games: Object.fromEntries(views.gameSummaries(saved, games, now).map((one) => [one.id, one])),
    unfinished: records.unfinished(saved.openGames()).map(({ id }) => id),
    records: records.records(games),
    best_rounds: records.bestRounds(saved.scorecards()),
    rounds: views.roundViews(saved, saved.scorecards(), now),
    calendars: [0, -300, 780].map((offset) => views.calendar(saved, now, offset)),
    choices: saved.choices,
    export: JSON.parse(archive.write(saved)),
  };
}

const QUESTIONS = {
  async history(steps, now) {
    const shelves = [new SavedGames(), new SavedGames(), new SavedGames()];
    const results = [];
    for (const step of steps) results.push(await take(shelves, step).catch(refusal));
    return { results, overviews: shelves.map((saved) => overview(saved, now)) };
  },
  async file(text) {
    const saved = new SavedGames();
    store(saved, merge(saved, (await archive.read(text, engine)).copies)[1]);
    const { rounds, games } = JSON.parse(archive.write(saved));
    return { rounds, games };
  },
  async drills(sides) {
    const saved = new SavedGames();
    const blank = JSON.parse(archive.write(saved));
    for (const drills of sides)
      store(saved, { lists: (await archive.read(JSON.stringify({ ...blank, drills }))).lists });
    return JSON.parse(archive.write(saved)).drills;
  },
  simple: async (start) => score(along(start, simpleLine(start)).at(-1)),
  daily: async (day, rules, level) => dailyDeal(day, rules, engine, level),
  verdict: async (findings, moves, inPlay) =>
    verdict(inPlay ? soFar(findings, moves) : findings, inPlay),
};

const answers = [];
for (const [name, ...args] of JSON.parse(readFileSync(0, "utf8")))
  answers.push(await QUESTIONS[name](...args).catch(refusal));
console.log(JSON.stringify(answers));
