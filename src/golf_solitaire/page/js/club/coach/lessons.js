// A lesson for each kind of mistake: its example, its drills, and when it was taken.

/** @import {Rules} from "../../facts.js" */
/** @import {Position} from "../../game/position.js" */
/** @import {Chance} from "../play/dealer.js" */
/** @import {Caddie} from "./analysis.js" */
/** @import {Drill} from "./drills.js" */
/** @import {Kind} from "./kinds.js" */
/** @import {Reason} from "./reasons.js" */
/** @import {Task} from "./schedule.js" */
import { layOut } from "../../game/deals.js";
import { along, DRAW, legalMoves } from "../../game/position.js";
import { sum } from "../builtins.js";
import { simpleLine } from "../play/simple.js";
import { adviceOn } from "./analysis.js";
import { LEARNT, positionOf, textOf } from "./drills.js";
import { MISTAKE } from "./handicap.js";
import { kindOf } from "./kinds.js";
import { caddieRun, costOf, isRight, reasonsOf } from "./reasons.js";

export const DRILLS_A_LESSON = 5;

/**
 * Endings with one card in the stock, so that luck has no part. They play alike under all rules.
 * A finished lesson is kept as the learnt drill of its position: change one, and it is forgotten.
 * @type {Record<Kind, {position: string, slip: string, better: string}>}
 */
export const EXAMPLES = {
  shorter: { position: "classic//TH//7S8D//5C6H//9C/JD", slip: "2 d", better: "4 4 6 6 d 2" },
  column: {
    position: "classic//5D6H8S7H//7C//TD//6C/JS",
    slip: "4 d 6",
    better: "2 2 4 2 2 d 6",
  },
  stranded: { position: "classic//AS/2H//4D/5C/6S/3C/7H", slip: "5 6 7 d", better: "3 2 d 7 6 5" },
  played: {
    position: "classic//3S4D6C7H//5H//2H//4C/8D",
    slip: "4 d 2 2",
    better: "d 2 2 4 2 2 6",
  },
  drew: {
    position: "classic/TD9S//8H//3C//5D4S/7C/2H",
    slip: "d 5 7 7",
    better: "3 1 1 d 5 7 7",
  },
};

/** Late in a hole there is less to read, and the engine answers at once. */
const [LEAST_STOCK, MOST_STOCK] = [3, 7];

/** What to keep of a finished lesson. @param {Kind} kind @param {number} now @returns {Drill} */
export const taken = (kind, now) => ({
  position: EXAMPLES[kind].position,
  answered_at: now,
  step: LEARNT,
});

/** When a lesson was last finished, if ever. @param {Drill[]} drills @param {Kind} kind */
export const takenAt = (drills, kind) =>
  drills.find(({ position }) => position === EXAMPLES[kind].position)?.answered_at;

/** @param {Drill} drill */
export const isLesson = (drill) =>
  Object.values(EXAMPLES).some(({ position }) => position === drill.position);

/**
 * A position from a random deal in which a mistake of that kind is costly, and any other play is right.
 * @param {Kind} kind @param {Rules} rules @param {Chance} chance
 * @param {Caddie & {shuffled: (deal: string) => Promise<string[]>}} engine @returns {Promise<Task>}
 */
export async function madeOfKind(kind, rules, chance, engine) {
  for (;;) {
    const dealt = layOut(await engine.shuffled(chance.deal()), rules);
    for (const position of along(dealt, simpleLine(dealt))) {
      if (!mayTeach(kind, position)) continue;
      const { best, values: score } = await adviceOn(position, "score", engine);
      const wrong = legalMoves(position).filter(
        (move) => !isRight({ best, score }, move) && (move !== DRAW || kind === "drew"),
      );
      const isOfKind = wrong.every((move) => kindOf(position, move, best) === kind);
      const isCostly = wrong.some((move) => costOf({ best, score }, move) >= MISTAKE);
      if (isOfKind && isCostly && (await showsWhy(kind, position, wrong, engine)))
        return { position: textOf(position), source: "made" };
    }
  }
}

/**
 * Whether a drill's answer would show why the best move beats each of the wrong ones.
 * @param {Kind} kind @param {Position} position @param {string[]} wrong moves @param {Caddie} caddie
 */
export async function showsWhy(kind, position, wrong, caddie) {
  const { best } = await adviceOn(position, "score", caddie);
  const runs = await Promise.all([best, ...wrong].map((move) => caddieRun(position, move, caddie)));
  const [ours, ...theirs] = runs.map((run) => merits(reasonsOf(position, run)));
  // The answer shows the caddie's runs, which may stop short of the longest.
  if (kind === "shorter") return theirs.every(({ run }) => run < ours.run);
  const names = /** @type {(keyof typeof ours)[]} */ (Object.keys(ours));
  return theirs.every((other) => names.some((name) => ours[name] > other[name]));
}

/** What a reader can count in a move's reasons. More of each is better. @param {Reason[]} reasons */
function merits(reasons) {
  const run = reasons.flatMap((reason) => (reason.kind === "run" ? reason.cards : []));
  return {
    run: run.length,
    acesAndKings: sum(run, ([rank]) => rank === "A" || rank === "K"),
    keeps: sum(reasons, ({ kind }) => kind === "keeps"),
    starters: sum(reasons, (reason) => (reason.kind === "starters" ? reason.starters : 0)),
    unstranded: -sum(reasons, ({ kind }) => kind === "strands" || kind === "scarce"),
  };
}

/**
 * A lesson's next drill: an untried mistake from a hole that has given none yet, or else a made one.
 * @param {Kind} kind @param {Rules} rules
 * @param {{position: string, move: string, kind: string, hole: string}[]} mistakes the player's
 * @param {Drill[]} drills @param {Set<string>} usedHoles to which the drill's hole is added
 * @param {Chance} chance @param {Parameters<typeof madeOfKind>[3]} engine @returns {Promise<Task>}
 */
export async function lessonDrill(kind, rules, mistakes, drills, usedHoles, chance, engine) {
  const tried = new Set(drills.map(({ position }) => position));
  for (const { position, move, hole } of mistakes.filter((one) => one.kind === kind)) {
    if (tried.has(position) || usedHoles.has(hole)) continue;
    if (!(await showsWhy(kind, positionOf(position), [move], engine))) continue;
    usedHoles.add(hole);
    return { position, move, source: "own" };
  }
  return madeOfKind(kind, rules, chance, engine);
}

/** Spares the engine most positions. @param {Kind} kind @param {Position} position */
function mayTeach(kind, position) {
  const [moves, stock] = [legalMoves(position), position.stock.length];
  return (
    stock >= LEAST_STOCK &&
    stock <= MOST_STOCK &&
    moves.some((move) =>
      moves.some((best) => best !== move && kindOf(position, move, best) === kind),
    )
  );
}
