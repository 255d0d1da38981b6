// The engine, as compiled to WebAssembly. This file only copies numbers in and out: the layout of
// each question and answer is set by engine/kernels/exports.py, and results are named as Python names them.

/**
 * @typedef {"classic" | "queens" | "wrap"} Rules
 * @typedef {{columns: readonly (readonly string[])[], waste: string | null,
 *   stock: readonly string[], rules: Rules}} Position
 * @typedef {{verdict: "winnable" | "unwinnable" | "unknown", score: number, proved: boolean,
 *   moves: string[]}} Solution
 * @typedef {{best: string, values: Record<string, number>, errors: Record<string, number>,
 *   exact: boolean, rough: boolean, certain: Record<string, boolean>}} Advice
 * @typedef {Awaited<ReturnType<typeof loadEngine>>} Engine
 */

/** @import {Decision, Hindsight} from "../../club/coach/findings.js" */

const RANKS = "A23456789TJQK";
const DECK = [..."CSHD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const RULES = ["classic", "queens", "wrap"];
const GRADES = /** @type {const} */ (["easy", "medium", "hard", "unwinnable"]);
const LAST_DEAL = 10n ** 20n - 1n;
// The kernels number these from -2.
const MOVES = ["resign", ..."d123456789"];
const LONGEST_GAME = 2 * DECK.length;
const LAYOUTS = [
  { width: 7, height: 5, stock: 17 },
  { width: 9, height: 7, stock: 41 },
];

/** Reads an answer from its start. */
class Answer {
  /** @param {Float64Array} numbers */
  constructor(numbers) {
    this.numbers = numbers;
    this.at = 0;
  }

  number = () => this.numbers[this.at++];

  flag = () => this.number() > 0;

  move = () => MOVES[this.number() + 2];

  /** @type {<T>(item: () => T) => T[]} */
  list = (item) => Array.from({ length: this.number() }, item);
}

/** @param {Answer} answer @returns {Solution} */
function solutionFrom(answer) {
  const [score, floor] = [answer.number(), answer.number()];
  const verdict = score <= 0 ? "winnable" : floor > 0 ? "unwinnable" : "unknown";
  return { verdict, score, proved: score === floor, moves: answer.list(answer.move) };
}

/** @type {(choices: readonly unknown[], choice: unknown, what: string) => number} */
function placeOf(choices, choice, what) {
  const place = choices.indexOf(choice);
  if (place < 0) throw new RangeError(`${JSON.stringify(choice)} is not ${what}`);
  return place;
}

/** @param {string} card or a bare rank */
const rankOf = (card) =>
  placeOf(card.length > 1 ? DECK : [...RANKS], card, "a card") % RANKS.length;

/** @param {Position} position */
const decksOf = ({ columns }) => (columns.length <= LAYOUTS[0].width ? 1 : 2);

/** Kernels check no bounds, so this refuses what does not fit. @param {Position} position */
function numbersOf(position) {
  const { columns, waste, stock, rules } = position;
  const decks = decksOf(position);
  const layout = LAYOUTS[decks - 1];
  const cards = [...columns.flat(), ...stock, ...(waste === null ? [] : [waste])].sort();
  if (
    columns.length > layout.width ||
    columns.some((column) => column.length > layout.height) ||
    stock.length > layout.stock ||
    cards.some((card, index) => card === cards[index + decks * (card.length > 1 ? 1 : 4)])
  ) {
    throw new RangeError("This is not a position of Golf with one deck or two");
  }
  const piles = Array.from({ length: layout.width }, (_, column) => columns[column] ?? []);
  return [
    ...[placeOf(RULES, rules, "a rule set"), layout.width, layout.height, 1 + stock.length],
    ...piles.flatMap((pile) => [pile.length, ...pile.map(rankOf)]),
    waste === null ? RANKS.length : rankOf(waste),
    ...stock.map(rankOf),
  ];
}

/** The decks, then the deal number as 32-bit words. @param {string} deal @param {number} decks */
function dealNumbers(deal, decks) {
  if (!/^[1-9]\d{0,19}$/.test(deal)) throw new RangeError(`"${deal}" is not a deal`);
  const words = [0n, 32n, 64n].map((shift) => Number(BigInt.asUintN(32, BigInt(deal) >> shift)));
  return [1 + placeOf([1, 2], decks, "a number of decks"), ...words];
}

/**
 * The hash of the source that the module was built from. Answers change only when it does.
 * @param {ArrayBuffer} bytes engine.wasm
 */
export const sourceHash = (bytes) => new TextDecoder().decode(bytes.slice(-64));

/**
 * The engine's questions, all of which are answered at once. Ask them in a worker.
 * @param {BufferSource | WebAssembly.Module} source engine.wasm, as bytes or compiled
 */
export async function loadEngine(source) {
  const module = source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
  /** @type {any} */
  const kernels = (await WebAssembly.instantiate(module)).exports;

  /** @param {string} name @param {number[]} question */
  function ask(name, question) {
    new BigInt64Array(kernels.memory.buffer, kernels.question.value).set(question.map(BigInt));
    kernels[name]();
    // The buffer is replaced whenever the memory grows.
    return new Answer(new Float64Array(kernels.memory.buffer, kernels.answer.value));
  }

  /** @type {(position: Position, anyWin: number) => Solution} */
  const search = (position, anyWin) => solutionFrom(ask("solve", [...numbersOf(position), anyWin]));

  /** @param {Position} position */
  const quickScore = (position) => ask("quick_score", numbersOf(position)).number();

  /** The exact best score of a one-deck position. @param {Position} position */
  function bestScore(position) {
    if (decksOf(position) > 1) throw new RangeError("The best score is exact for one deck only");
    return quickScore(position);
  }

  /** @param {Position} position @param {"score" | "win"} goal @returns {Advice} */
  function advise(position, goal = "score") {
    const toWin = placeOf(["score", "win"], goal, "a goal");
    const wantsMove = 1;
    const answer = ask("advise", [...numbersOf(position), toWin, wantsMove]);
    const moves = answer.list(answer.move);
    if (!moves.length) throw new RangeError("The game is over, so there is no move to advise");
    /** @type {<T>(item: () => T) => Record<string, T>} */
    const byMove = (item) => Object.fromEntries(moves.map((move) => [move, item()]));
    const [best, exact, rough] = [answer.move(), answer.flag(), answer.flag()];
    const [values, errors] = [byMove(answer.number), byMove(answer.number)];
    return { best, values, errors, exact, rough, certain: byMove(answer.flag) };
  }

  /** @type {(name: string, position: Position, moves: readonly string[]) => Answer} */
  function askAbout(name, position, moves) {
    const line = moves.slice(0, LONGEST_GAME).map((move) => placeOf(MOVES, move, "a move") - 2);
    const answer = ask(name, [...numbersOf(position), line.length, ...line]);
    const legal = answer.number();
    if (legal < moves.length) throw new RangeError(`Move ${legal + 1} is not legal`);
    return answer;
  }

  /**
   * What each move of one run was worth. The order of the stock changes nothing.
   * @param {Position} position
   * @param {readonly string[]} moves plays, of which the last may instead be a draw or "resign"
   * @returns {Decision[]}
   */
  function decisions(position, moves) {
    if (moves.slice(0, -1).some((move) => move === "d" || move === "resign")) {
      throw new RangeError("A run ends at its first draw, or on resigning");
    }
    const answer = askAbout("decisions", position, moves);
    return moves.map((move) => {
      const [best, least, chosen] = [answer.move(), answer.number(), answer.number()];
      return { best, least, chosen: move === "resign" ? null : chosen, exact: answer.flag() };
    });
  }

  /** @type {(start: Position, moves: readonly string[]) => Hindsight} */
  function hindsight(start, moves) {
    const answer = askAbout(
      "hindsight",
      start,
      moves.filter((move) => move !== "resign"),
    );
    const lostAt = answer.number();
    const { score, proved, moves: line } = solutionFrom(answer);
    return {
      best_possible: proved ? score : null,
      best_line: line,
      best_line_score: score,
      lost_at: lostAt || null,
    };
  }

  /**
   * The number of a deal of that grade: `first` or one soon after, going round from the last.
   * @type {(grade: string, rules: Rules, decks: number, first: string) => string}
   */
  function findDeal(grade, rules, decks, first) {
    const wanted = placeOf(decks === 1 ? GRADES : ["easy"], grade, "a grade to deal by");
    const question = [...dealNumbers(first, decks), placeOf(RULES, rules, "a rule set"), wanted];
    const found = BigInt(first) + BigInt(ask("find_deal", question).number());
    return found <= LAST_DEAL ? String(found) : findDeal(grade, rules, decks, "1");
  }

  return {
    /** A deal's cards in dealing order. @param {string} deal */
    shuffled(deal, decks = 1) {
      const answer = ask("shuffled", dealNumbers(deal, decks));
      return answer.list(() => DECK[answer.number()]);
    },
    bestScore,
    /** @param {Position} position */
    provesWinnable: (position) => quickScore(position) <= 0,
    /** @param {Position} position */
    solve: (position) => search(position, 0),
    /** As `solve`, but on two decks content with the first win. @param {Position} position */
    findWin: (position) => search(position, 1),
    advise,
    decisions,
    hindsight,
    /** Two decks are "easy" or else "hard", winnable or not. @param {Position} position */
    grade: (position) => GRADES[ask("grade", numbersOf(position)).number()],
    findDeal,
    /** The game that comes of always taking the longest run. @param {Position} start */
    simpleLine(start) {
      const answer = ask("simple_line", numbersOf(start));
      return answer.list(answer.move);
    },
  };
}
