// What Learn makes of stand-in players, over whole holes under classic rules.
//
//     node benchmarks/diagnosis.js [CASUAL_HOLES] [HABIT_HOLES]

import { sum } from "../src/golf_solitaire/page/js/club/builtins.js";
import { diagnose } from "../src/golf_solitaire/page/js/club/coach/diagnosis.js";
import { strokesLost, WINDOW } from "../src/golf_solitaire/page/js/club/coach/handicap.js";
import { KINDS } from "../src/golf_solitaire/page/js/club/coach/kinds.js";
import { engine as kernels } from "../tests/page/engine.js";
import { casual, dealt, holesOf, remembering, seeded, withHabit } from "../tests/page/stand-ins.js";

const [CASUAL_HOLES = 60, HABIT_HOLES = 10] = process.argv.slice(2).map(Number);
const HISTORIES = 2000;

const engine = remembering(kernels);
const random = seeded(1);
const starts = (length) => Array.from({ length }, (_, index) => dealt(index + 1));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

const holes = await holesOf(casual(random), starts(CASUAL_HOLES), engine);
const shareOf = (kind) =>
  sum(holes, ({ byKind }) => byKind[kind] ?? 0) / sum(holes, ({ lost }) => lost);
console.log(`casual, ${holes.length} holes: handicap ${strokesLost(holes).toFixed(1)}`);
console.log([...KINDS, "other"].map((kind) => `${kind} ${percent(shareOf(kind))}`).join(", "));

// Histories drawn at random from those holes have no trend, so any that is told is false.
for (const length of [WINDOW, 2 * WINDOW]) {
  const history = () => Array.from({ length }, () => holes[Math.floor(random() * holes.length)]);
  const told = Array.from({ length: HISTORIES }, () => diagnose(history(), "classic"));
  const share = sum(told, (leaks) => leaks.some(({ trend }) => trend)) / HISTORIES;
  console.log(`a false trend in ${length} holes: ${percent(share)}`);
}

for (const habit of KINDS) {
  const own = await holesOf(withHabit(habit, engine, random), starts(HABIT_HOLES), engine);
  const leaks = diagnose(own, "classic").map(
    ({ kind, strokes }) => `${kind} ${strokes.toFixed(1)}`,
  );
  console.log(`habit ${habit}, ${own.length} holes: ${leaks.join(", ")}`);
}
