// The simple player's handicap under each rule set.
//
//     node benchmarks/handicap.js [DEALS]
//
// Over every order of a deal's stock luck cancels, so a player's decisions lose their mean score
// less the score that best play expects. That is much cheaper than reviewing single games.

import { sum } from "../src/golf_solitaire/page/js/club/builtins.js";
import { adviceOn } from "../src/golf_solitaire/page/js/club/coach/analysis.js";
import { simpleLine } from "../src/golf_solitaire/page/js/club/play/simple.js";
import { RULES } from "../src/golf_solitaire/page/js/facts.js";
import { layOut } from "../src/golf_solitaire/page/js/game/deals.js";
import { along, score } from "../src/golf_solitaire/page/js/game/position.js";
import { engine } from "../tests/page/engine.js";

const DEALS = Number(process.argv[2] ?? 100);
const ORDERS = 100;
const HOLES = 9;

const mean = (values) => sum(values, (value) => value) / values.length;
/** Other deals supply the shuffles. */
const orders = Array.from({ length: ORDERS }, (_, index) => engine.shuffled(String(1e6 + index)));

async function strokesLost(start) {
  const scores = orders.map((order) => {
    const game = { ...start, stock: order.filter((card) => start.stock.includes(card)) };
    return score(along(game, simpleLine(game)).at(-1));
  });
  const { best, values } = await adviceOn(start, "score", engine);
  return mean(scores) - values[best];
}

for (const rules of RULES) {
  const rounds = [];
  for (let deal = 1; deal <= DEALS; deal++)
    rounds.push(HOLES * (await strokesLost(layOut(engine.shuffled(String(deal)), rules))));
  const handicap = mean(rounds);
  const error = Math.sqrt(mean(rounds.map((one) => (one - handicap) ** 2)) / (DEALS - 1));
  console.log(`${rules}: ${handicap.toFixed(1)} ± ${error.toFixed(1)}`);
}
